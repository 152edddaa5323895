# Rancher's UI and its controllers share their manager names, so the field tells them apart.
version: 1
rules:
  - id: rancher/ui
    reason: Edits made in Rancher's UI reach the cluster under the server's or the agent's name.
    source: https://github.com/rancher/rancher/blob/main/pkg/controllers/managementagent/endpoints/endpoints.go
    managers: [rancher, agent]
    role: person
    examples:
      object: v1/Service
      silences: {live: {spec: {sessionAffinity: None}}, owner: agent}
      reports: {live: {metadata: {labels: {tier: web}}}, owner: agent}

  - id: rancher/bookkeeping
    reason: Rancher keeps endpoints, projects and restart stamps under its own domain.
    source: https://github.com/rancher/rancher/blob/main/pkg/controllers/managementagent/endpoints/endpoints.go
    path:
      - metadata.annotations["*cattle.io/*"]
      - metadata.labels["*cattle.io/*"]
      - metadata.finalizers[@ ~ "*cattle.io/*"]
      - spec.template.metadata.annotations["cattle.io/timestamp"]
    managers: [rancher, agent]
    role: controller
    filled: unclaimed
    examples:
      object: v1/Service
      silences:
        live: {metadata: {annotations: {field.cattle.io/publicEndpoints: "[]"}}}
        owner: agent
      reports:
        live: {metadata: {annotations: {field.cattle.io/description: web}}}
        owner: argocd-controller
