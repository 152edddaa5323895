terraform {
  required_providers {
    kubernetes = { source = "registry.terraform.io/hashicorp/kubernetes" }
  }
}

variable "namespace" {}

resource "kubernetes_manifest" "acl" {
  manifest = merge(yamldecode(file("networkacl.yaml")), {
    metadata = { name = "edge", namespace = var.namespace, annotations = { team = "payments" } }
  })
}
