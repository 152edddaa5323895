apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: truedrift
webhooks:
  - name: truedrift.truedrift.svc
    admissionReviewVersions: [v1]
    clientConfig:
      service: {namespace: truedrift, name: truedrift, path: /mutate}
    failurePolicy: Ignore
    sideEffects: None
    timeoutSeconds: 3
    namespaceSelector:
      matchLabels: {truedrift/webhook: enabled}
    rules:
      # "*" leaves out subresources, such as status. A namespace selector lets every
      # cluster-scoped object through, so the scope keeps this opt-in.
      - operations: [UPDATE]
        apiGroups: ["*"]
        apiVersions: ["*"]
        resources: ["*"]
        scope: Namespaced
    matchConditions:
      # Written often, and never from git.
      - name: not-leases-or-events
        expression: '!(request.resource.group in ["", "coordination.k8s.io", "events.k8s.io"] && request.resource.resource in ["leases", "events"])'
      - name: not-secrets
        expression: '!(request.resource.group == "" && request.resource.resource == "secrets")'
