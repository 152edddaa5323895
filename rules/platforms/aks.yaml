version: 1
rules:
  - id: aks/admissions-enforcer
    reason: AKS edits webhook configurations under this name.
    source: https://github.com/aws-observability/helm-charts/pull/350
    match: {group: admissionregistration.k8s.io}
    managers: [admissionsenforcer]
    role: controller
    examples:
      object: admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration
      desired: {webhooks: [{name: check}]}
      silences:
        live: {webhooks: [{name: check, namespaceSelector: {matchLabels: {scope: user}}}]}
        owner: admissionsenforcer
      reports:
        live: {webhooks: [{name: check, namespaceSelector: {matchLabels: {scope: user}}}]}
        owner: kubectl-edit

  - id: aks/webhook-exclusions
    reason: AKS adds expressions to every webhook that keep it away from the system namespaces.
    source: https://github.com/openkruise/charts/issues/155
    match: {group: admissionregistration.k8s.io}
    path: >-
      webhooks[*].namespaceSelector.matchExpressions[key=control-plane and operator=DoesNotExist
      or key=control-plane and operator=NotIn and not values[@ != "true"]
      or key="kubernetes.azure.com/managedby" and operator=NotIn and not values[@ != aks]]
    filled: true
    examples:
      object: admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration
      desired: {webhooks: [{name: check, namespaceSelector: {}}]}
      silences:
        live:
          webhooks:
            - name: check
              namespaceSelector: {matchExpressions: [{key: control-plane, operator: DoesNotExist}]}
      reports:
        live:
          webhooks:
            - name: check
              namespaceSelector: {matchExpressions: [{key: skip-checks, operator: DoesNotExist}]}
