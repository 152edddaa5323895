version: 1
rules:
  - id: kapp/applier
    reason: kapp deploys under its own name, so what it owns came from the manifests.
    source: https://github.com/carvel-dev/kapp/blob/develop/pkg/kapp/clusterapply/add_or_update_change.go
    managers: [kapp]
    role: applier
    examples:
      object: v1/Service
      silences: {live: {spec: {sessionAffinity: None}}, owner: kapp}
      reports: {live: {metadata: {labels: {tier: web}}}, owner: kapp}

  - id: kapp/identity
    reason: kapp records on each object the identity that it was deployed with.
    source: https://github.com/carvel-dev/kapp/blob/develop/pkg/kapp/resources/identity_annotation.go
    path: metadata.annotations["kapp.k14s.io/identity"]
    filled: always
    examples:
      object: v1/ConfigMap
      silences:
        live: {metadata: {annotations: {kapp.k14s.io/identity: "v1;shop//ConfigMap/example;v1"}}}
        owner: kapp
      reports: {live: {metadata: {annotations: {kapp.k14s.io/change-group: db}}}, owner: kapp}

  - id: kapp/original
    reason: kapp keeps a copy of the applied manifest in annotations, secret values included.
    source: https://github.com/carvel-dev/kapp/issues/90
    path: metadata.annotations["kapp.k14s.io/original*"]
    filled: always
    secret: true
    examples:
      object: v1/ConfigMap
      silences: {live: {metadata: {annotations: {kapp.k14s.io/original: "{}"}}}, owner: kapp}
      reports: {live: {metadata: {annotations: {kapp.k14s.io/versioned: "yes"}}}, owner: kapp}

  - id: kapp/ownership-labels
    reason: kapp adds its labels to each object, to the templates in it and to its selectors.
    source: https://github.com/carvel-dev/kapp/blob/develop/pkg/kapp/config/default.go
    match: {labels: {kapp.k14s.io/app: "*"}}
    path: ['**["kapp.k14s.io/app"]', '**["kapp.k14s.io/association"]']
    filled: always
    examples:
      object: v1/Service
      desired: {spec: {selector: {app: web}}}
      silences:
        live:
          metadata: {labels: {kapp.k14s.io/app: "17"}}
          spec: {selector: {app: web, kapp.k14s.io/app: "17"}}
        owner: kapp
      reports:
        live:
          metadata: {labels: {kapp.k14s.io/app: "17"}}
          spec: {selector: {app: web, kapp.k14s.io/app: "17", track: canary}}
        owner: kapp
