version: 1
rules:
  - id: azure/manager
    reason: Azure Service Operator writes under its binary's name.
    source: https://github.com/Azure/azure-service-operator/blob/main/v2/Dockerfile
    match: {group: "*.azure.com"}
    managers: [aso-controller]
    role: controller
    examples:
      object: resources.azure.com/v1api20200601/ResourceGroup
      silences: {live: {spec: {managedBy: aks}}, owner: aso-controller}
      reports: {live: {spec: {managedBy: aks}}, owner: kubectl-edit}

  - id: azure/bookkeeping
    reason: The operator keeps the resource's id and its running operation in annotations.
    source: https://github.com/Azure/azure-service-operator/blob/main/docs/hugo/content/guide/annotations.md
    match: {group: "*.azure.com"}
    path:
      - metadata.annotations["serviceoperator.azure.com/resource-id"]
      - metadata.annotations["serviceoperator.azure.com/poller-resume-*"]
      - metadata.annotations["serviceoperator.azure.com/operator-namespace"]
      - metadata.annotations["serviceoperator.azure.com/latest-reconciled-generation"]
      - metadata.labels["serviceoperator.azure.com/last-reconciled-version"]
      - metadata.labels["serviceoperator.azure.com/owner-*"]
      - metadata.finalizers[@="serviceoperator.azure.com/finalizer"]
      - metadata.ownerReferences[apiVersion ~ "*.azure.com/*"]
    filled: true
    examples:
      object: resources.azure.com/v1api20200601/ResourceGroup
      silences: {live: {metadata: {annotations: {serviceoperator.azure.com/resource-id: /a/b}}}}
      reports: {live: {metadata: {annotations: {serviceoperator.azure.com/reconcile-policy: skip}}}}

  - id: azure/default-name
    reason: A webhook names the Azure resource after the object.
    source: https://github.com/Azure/azure-service-operator/issues/2122
    match: {group: "*.azure.com"}
    path: spec.azureName
    defaultFrom: $.metadata.name
    examples:
      object: resources.azure.com/v1api20200601/ResourceGroup
      silences: {live: {spec: {azureName: example}}}
      reports: {live: {spec: {azureName: another}}, owner: kubectl-edit}

  - id: azure/write-once
    reason: The Azure name cannot change once the resource has been created.
    source: https://github.com/Azure/azure-service-operator/issues/4285
    match: {group: "*.azure.com", annotations: {serviceoperator.azure.com/resource-id: "*"}}
    path: spec.azureName
    immutable: once-set
    examples:
      object: resources.azure.com/v1api20200601/ResourceGroup
      desired: {spec: {azureName: shop}}
      silences: {live: {spec: {azureName: shop}}}
      reports:
        live:
          metadata: {annotations: {serviceoperator.azure.com/resource-id: /a/store}}
          spec: {azureName: store}
        action: recreate
