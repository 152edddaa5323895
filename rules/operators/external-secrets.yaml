# The cluster-wide kinds nest the same spec one level down, which is why paths start with `spec.**`.
version: 1
rules:
  - id: external-secrets/durations
    reason: The operator writes durations back in Go's long form.
    source: https://github.com/external-secrets/external-secrets/blob/main/apis/externalsecrets/v1/externalsecret_types.go
    match: {group: external-secrets.io, kind: ["*ExternalSecret", "*PushSecret"]}
    path: [spec.refreshInterval, spec.refreshTime, spec.*SecretSpec.refreshInterval]
    equal: duration
    examples:
      object: external-secrets.io/v1/ExternalSecret
      desired: {spec: {refreshInterval: 15m}}
      silences: {live: {spec: {refreshInterval: 15m0s}}}
      reports: {live: {spec: {refreshInterval: 15s}}}

  - id: external-secrets/bookkeeping
    reason: The operator adds finalizers, and a refresh is asked for with a throwaway annotation.
    source: https://github.com/external-secrets/external-secrets/tree/main/pkg/controllers
    match: {group: external-secrets.io}
    path:
      - metadata.finalizers[@ ~ "*.external*secrets.io/*"]
      - metadata.annotations["external-secrets.io/force-sync"]
      - metadata.annotations.force-sync
    filled: always
    examples:
      object: external-secrets.io/v1/ExternalSecret
      silences: {live: {metadata: {annotations: {force-sync: "17"}}}, owner: kubectl-annotate}
      reports: {live: {metadata: {annotations: {team: pay}}}, owner: kubectl-annotate}

  - id: external-secrets/manager
    reason: The operator merges keys into Secrets under a name for each ExternalSecret.
    source: https://github.com/external-secrets/external-secrets/tree/main/pkg/controllers/externalsecret
    managers: [external-secrets, "externalsecrets.external-secrets.io/*"]
    role: controller
    examples:
      object: v1/Secret
      silences: {live: {data: {token: b25l}}, owner: externalsecrets.external-secrets.io/db}
      reports: {live: {data: {token: b25l}}, owner: kubectl-edit}

  - id: external-secrets/fake-provider
    reason: The fake provider holds its secret values in the store itself.
    source: https://github.com/external-secrets/external-secrets/tree/main/config/crds/bases
    match: {group: external-secrets.io, kind: "*SecretStore"}
    path: spec.provider.fake.data[*].value*
    secret: true
    examples:
      object: external-secrets.io/v1/SecretStore
      desired: {spec: {provider: {fake: {data: [{key: db, value: heron}]}}}}
      silences: {live: {spec: {provider: {fake: {data: [{key: db, value: heron}]}}}}}
      reports: {live: {spec: {provider: {fake: {data: [{key: db, value: otter}]}}}}}
