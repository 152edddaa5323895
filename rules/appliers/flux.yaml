# Flux as the applier of any object. Its own kinds are in operators/flux.yaml.
version: 1
rules:
  - id: flux/applier
    reason: Flux applies Kustomizations and HelmReleases under its controllers' names.
    source: https://github.com/fluxcd/kustomize-controller/issues/982
    managers: [kustomize-controller, helm-controller]
    role: applier
    examples:
      object: v1/Service
      silences: {live: {spec: {sessionAffinity: None}}, owner: kustomize-controller}
      reports: {live: {metadata: {labels: {tier: web}}}, owner: kustomize-controller}

  - id: flux/origin-labels
    reason: Flux labels each object with the Kustomization or HelmRelease that it came from.
    source: https://github.com/fluxcd/helm-controller/blob/main/internal/postrender/common_renderer.go
    path:
      - metadata.labels["kustomize.toolkit.fluxcd.io/name"]
      - metadata.labels["kustomize.toolkit.fluxcd.io/namespace"]
      - metadata.labels["helm.toolkit.fluxcd.io/name"]
      - metadata.labels["helm.toolkit.fluxcd.io/namespace"]
    filled: always
    examples:
      object: v1/ConfigMap
      silences:
        live: {metadata: {labels: {kustomize.toolkit.fluxcd.io/name: shop}}}
        owner: kustomize-controller
      reports:
        live: {metadata: {labels: {kustomize.toolkit.fluxcd.io/prune: disabled}}}
        owner: kustomize-controller
