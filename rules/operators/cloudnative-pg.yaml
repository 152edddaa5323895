version: 1
rules:
  - id: cloudnative-pg/quantities
    reason: The webhook writes quantities back in their shortest form.
    source: https://github.com/cloudnative-pg/cloudnative-pg/issues/3399
    match: {group: "*.cnpg.io"}
    path:
      - spec.**.resources.limits.*
      - spec.**.resources.requests.*
      - spec.**.*torage.size
      - spec.ephemeralVolumesSizeLimit.*
      - spec.probes.*.maximumLag
    equal: quantity
    examples:
      object: postgresql.cnpg.io/v1/Cluster
      desired: {spec: {resources: {limits: {cpu: 2000m}}}}
      silences: {live: {spec: {resources: {limits: {cpu: "2"}}}}}
      reports: {live: {spec: {resources: {limits: {cpu: 1200m}}}}}

  - id: cloudnative-pg/durations
    reason: The webhook writes durations back in Go's long form.
    source: https://github.com/cloudnative-pg/cloudnative-pg/blob/main/api/v1/cluster_types.go
    match: {group: postgresql.cnpg.io, kind: Cluster}
    path: [spec.replica.minApplyDelay, spec.monitoring.metricsQueriesTTL]
    equal: duration
    examples:
      object: postgresql.cnpg.io/v1/Cluster
      desired: {spec: {replica: {minApplyDelay: 8h}}}
      silences: {live: {spec: {replica: {minApplyDelay: 8h0m0s}}}}
      reports: {live: {spec: {replica: {minApplyDelay: 8m0s}}}}

  - id: cloudnative-pg/zero-values
    reason: The webhook drops these fields when they are false or empty.
    source: https://github.com/cloudnative-pg/cloudnative-pg/blob/main/api/v1/cluster_types.go
    match: {group: postgresql.cnpg.io, kind: Cluster}
    path:
      - spec.affinity
      - spec.affinity.nodeSelector
      - spec.affinity.tolerations
      - spec.affinity.topologyKey
      - spec.resources
      - spec.resources.*
      - spec.env
      - spec.envFrom
      - spec.imagePullSecrets
      - spec.priorityClassName
      - spec.*SyncReplicas
      - spec.failoverDelay
      - spec.managed.roles[*].bypassrls
      - spec.managed.roles[*].create*
      - spec.managed.roles[*].comment
      - spec.managed.roles[*].disablePassword
      - spec.managed.roles[*].inRoles
      - spec.managed.roles[*].login
      - spec.managed.roles[*].replication
      - spec.managed.roles[*].superuser
      - spec.monitoring.enablePodMonitor
      - spec.monitoring.tls.enabled
      - spec.nodeMaintenanceWindow.inProgress
      - spec.postgresql.enableAlterSystem
      - spec.postgresql.pg_*
      - spec.postgresql.shared_preload_libraries
      - spec.postgresql.synchronous.failoverQuorum
      - spec.postgresql.syncReplicaElectionConstraint.enabled
      - spec.tablespaces[*].temporary
    omitEmpty: true
    examples:
      object: postgresql.cnpg.io/v1/Cluster
      desired: {spec: {managed: {roles: [{name: app, superuser: false}]}}}
      silences: {live: {spec: {managed: {roles: [{name: app}]}}}}
      reports: {live: {spec: {managed: {roles: [{name: app, superuser: true}]}}}}

  - id: cloudnative-pg/database-owner
    reason: The application database is owned by a role of the same name.
    source: https://github.com/cloudnative-pg/cloudnative-pg/blob/main/api/v1/cluster_defaults.go
    match: {group: postgresql.cnpg.io, kind: Cluster}
    path: spec.bootstrap.*.owner
    defaultFrom: database
    examples:
      object: postgresql.cnpg.io/v1/Cluster
      desired: {spec: {bootstrap: {initdb: {database: shop}}}}
      silences: {live: {spec: {bootstrap: {initdb: {database: shop, owner: shop}}}}}
      reports: {live: {spec: {bootstrap: {initdb: {database: shop, owner: postgres}}}}}

  - id: cloudnative-pg/operator-settings
    reason: The webhook fills in the operator's default image, and the owner of each tablespace.
    source: https://github.com/cloudnative-pg/cloudnative-pg/blob/main/api/v1/cluster_defaults.go
    match: {group: postgresql.cnpg.io, kind: Cluster}
    path: [spec.imageName, "spec.tablespaces[*].owner"]
    filled: unclaimed
    examples:
      object: postgresql.cnpg.io/v1/Cluster
      silences: {live: {spec: {imageName: "postgresql:17"}}}
      reports: {live: {spec: {imageName: "postgresql:16"}}, owner: argocd-controller}

  - id: cloudnative-pg/default-queries
    reason: The webhook puts the operator's monitoring queries in front of the manifest's.
    source: https://github.com/cloudnative-pg/cloudnative-pg/blob/main/api/v1/cluster_defaults.go
    match: {group: postgresql.cnpg.io, kind: Cluster}
    path: spec.monitoring.customQueries*[name=cnpg-default-monitoring]
    filled: true
    examples:
      object: postgresql.cnpg.io/v1/Cluster
      desired: {spec: {monitoring: {customQueriesSecret: [{name: own}]}}}
      silences:
        live:
          spec: {monitoring: {customQueriesSecret: [{name: cnpg-default-monitoring}, {name: own}]}}
      reports: {live: {spec: {monitoring: {customQueriesSecret: [{name: other}, {name: own}]}}}}

  - id: cloudnative-pg/pooler-template
    reason: A Pooler embeds a pod spec.
    source: https://github.com/cloudnative-pg/cloudnative-pg/tree/main/config/crd/bases
    match: {group: postgresql.cnpg.io, kind: Pooler}
    path: spec.template.spec
    type: core/v1/PodSpec
    examples:
      object: postgresql.cnpg.io/v1/Pooler
      desired: {spec: {template: {spec: {hostNetwork: false, hostname: pool}}}}
      silences: {live: {spec: {template: {spec: {hostname: pool}}}}}
      reports: {live: {spec: {template: {spec: {hostNetwork: true, hostname: pool}}}}}
