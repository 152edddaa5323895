terraform {
  required_providers {
    kubernetes = { source = "registry.terraform.io/hashicorp/kubernetes" }
  }
}

variable "namespace" {}
variable "force" { default = false }

resource "kubernetes_manifest" "acl" {
  manifest = merge(yamldecode(file("networkacl.yaml")), {
    metadata = { name = "edge", namespace = var.namespace, annotations = { team = "payments" } }
  })
  field_manager {
    force_conflicts = var.force
  }
}
