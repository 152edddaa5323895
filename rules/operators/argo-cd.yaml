# Argo CD's own kinds. Argo CD as an applier is in appliers/argo-cd.yaml.
version: 1
rules:
  - id: argo-cd/controllers
    reason: On an Application, these managers are Argo CD's controllers at work, not a sync.
    source: https://github.com/argoproj/argo-cd/blob/master/common/common.go
    match: {group: argoproj.io, kind: Application}
    managers: [argocd-application-controller, "argocd-notifications*", argocd-image-updater]
    role: controller
    examples:
      object: argoproj.io/v1alpha1/Application
      silences: {live: {metadata: {labels: {shard: "1"}}}, owner: argocd-application-controller}
      reports: {live: {metadata: {labels: {shard: "1"}}}, owner: argocd-controller}

  - id: argo-cd/requests
    reason: A sync or refresh is asked for in the Application itself, and cleared when it is done.
    source: https://github.com/argoproj/argo-cd/blob/master/docs/user-guide/annotations-and-labels.md
    match: {group: argoproj.io, kind: [Application, ApplicationSet]}
    path:
      - operation
      - metadata.annotations["argocd.argoproj.io/*refresh*"]
      - metadata.annotations["argocd.argoproj.io/hydrate*"]
      - metadata.annotations["notified.notifications.argoproj.io"]
      - metadata.finalizers[@ ~ "*-delete-finalizer.argocd.argoproj.io*"]
    filled: always
    examples:
      object: argoproj.io/v1alpha1/Application
      silences: {live: {operation: {sync: {revision: main}}}, owner: argocd-server}
      reports: {live: {spec: {source: {targetRevision: fix}}}, owner: argocd-server}

  # `automated: {}` and `plugin: {}` switch something on, so neither is in these two rules.
  - id: argo-cd/zero-values
    reason: Argo CD drops these fields when they are false or empty.
    source: https://github.com/argoproj/argo-cd/issues/22546
    match: {group: argoproj.io, kind: [Application, ApplicationSet]}
    path:
      - spec.**.syncPolicy
      - spec.**.syncPolicy.syncOptions
      - spec.**.syncPolicy.automated.allowEmpty
      - spec.**.syncPolicy.automated.prune
      - spec.**.syncPolicy.automated.selfHeal
      - spec.**.syncPolicy.retry.limit
      - spec.**.syncPolicy.retry.refresh
      - spec.**.destination.*
      - spec.**.ignoreDifferences
      - spec.**.ignoreDifferences[*].*
      - spec.info
      - spec.goTemplate
      - spec.syncPolicy.preserveResourcesOnDeletion
    omitEmpty: true
    examples:
      object: argoproj.io/v1alpha1/Application
      silences:
        desired: {spec: {syncPolicy: {automated: {prune: false}}}}
        live: {spec: {syncPolicy: {automated: {}}}}
      reports:
        desired: {spec: {project: shop, syncPolicy: {automated: {prune: false}}}}
        live: {spec: {project: shop}}

  - id: argo-cd/source-zero-values
    reason: Argo CD drops a source's false and empty settings, and tool sections left with none.
    source: https://github.com/argoproj/argo-cd/blob/master/util/argo/argo.go
    match: {group: argoproj.io, kind: [Application, ApplicationSet]}
    path:
      - spec.**.source.path
      - spec.**.source.targetRevision
      - spec.**.source.chart
      - spec.**.source.directory
      - spec.**.source.directory.**
      - spec.**.source.helm
      - spec.**.source.helm.*
      - spec.**.source.helm.parameters[*].*
      - spec.**.source.kustomize
      - spec.**.source.kustomize.*
      - spec.**.sources[*].path
      - spec.**.sources[*].targetRevision
      - spec.**.sources[*].chart
      - spec.**.sources[*].directory
      - spec.**.sources[*].directory.**
      - spec.**.sources[*].helm
      - spec.**.sources[*].helm.*
      - spec.**.sources[*].helm.parameters[*].*
      - spec.**.sources[*].kustomize
      - spec.**.sources[*].kustomize.*
    omitEmpty: true
    examples:
      object: argoproj.io/v1alpha1/Application
      desired: {spec: {source: {path: web, directory: {recurse: false}}}}
      silences: {live: {spec: {source: {path: web}}}}
      reports: {live: {spec: {source: {path: web, directory: {recurse: true}}}}}

  - id: argo-cd/helm-values
    reason: Helm values are kept as written, even where they look like an Application's fields.
    source: https://github.com/argoproj/argo-cd/blob/master/pkg/apis/application/v1alpha1/types.go
    match: {group: argoproj.io, kind: [Application, ApplicationSet]}
    path: spec.**.valuesObject.**
    omitEmpty: false
    examples:
      object: argoproj.io/v1alpha1/Application
      silences:
        desired: {spec: {source: {path: web, helm: {valuesObject: {}}}}}
        live: {spec: {source: {path: web}}}
      reports:
        desired: {spec: {source: {helm: {valuesObject: {destination: {tls: false, port: 1}}}}}}
        live: {spec: {source: {helm: {valuesObject: {destination: {port: 1}}}}}}

  - id: argo-cd/project-zero-values
    reason: Argo CD drops a project's false and empty settings.
    source: https://github.com/argoproj/argo-cd/blob/master/pkg/apis/application/v1alpha1/types.go
    match: {group: argoproj.io, kind: AppProject}
    path:
      - spec.*list
      - spec.description
      - spec.destinations[*].*
      - spec.permitOnlyProjectScopedClusters
      - spec.roles
      - spec.roles[*].*
      - spec.signatureKeys
      - spec.sourceNamespaces
      - spec.syncWindows
      - spec.syncWindows[*].*
    omitEmpty: true
    examples:
      object: argoproj.io/v1alpha1/AppProject
      desired: {spec: {syncWindows: [{kind: deny, manualSync: false}]}}
      silences: {live: {spec: {syncWindows: [{kind: deny}]}}}
      reports: {live: {spec: {syncWindows: [{kind: deny, manualSync: true}]}}}
