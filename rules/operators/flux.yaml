# Flux's own kinds. Flux as an applier is in appliers/flux.yaml.
version: 1
rules:
  - id: flux/bookkeeping
    reason: Flux adds a finalizer, and a reconciliation is asked for with a time stamp.
    source: https://github.com/fluxcd/helm-controller/tree/main/api/v2
    match: {group: "*.toolkit.fluxcd.io"}
    path:
      - metadata.finalizers[@=finalizers.fluxcd.io]
      - metadata.annotations["reconcile.fluxcd.io/*At"]
    filled: always
    examples:
      object: kustomize.toolkit.fluxcd.io/v1/Kustomization
      silences:
        live: {metadata: {annotations: {reconcile.fluxcd.io/requestedAt: "1741079700"}}}
        owner: kubectl-annotate
      reports: {live: {spec: {suspend: true}}, owner: flux}

  - id: flux/durations
    reason: Flux writes durations back in Go's long form.
    source: https://github.com/fluxcd/helm-controller/tree/main/api/v2
    match: {group: "*.toolkit.fluxcd.io"}
    path:
      - spec.interval
      - spec.retryInterval
      - spec.timeout
      - spec.chart.spec.interval
      - spec.install.timeout
      - spec.upgrade.timeout
      - spec.rollback.timeout
      - spec.test.timeout
      - spec.uninstall.timeout
    equal: duration
    examples:
      object: source.toolkit.fluxcd.io/v1/GitRepository
      desired: {spec: {interval: 10m}}
      silences: {live: {spec: {interval: 10m0s}}}
      reports: {live: {spec: {interval: 10h0m0s}}}
