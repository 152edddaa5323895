# Deployments, DaemonSets, StatefulSets, ReplicationControllers and their autoscalers.
version: 1
rules:
  - id: kubernetes/deployment-rolling-update
    reason: A rolling update replaces a quarter of the pods at a time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/apps/v1/defaults.go
    match: {type: apps/v1/DeploymentStrategy}
    path: rollingUpdate
    when: type != Recreate
    default: {maxSurge: 25%, maxUnavailable: 25%}
    examples:
      desired: {type: RollingUpdate}
      silences: {live: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}}
      reports: {live: {type: RollingUpdate, rollingUpdate: {maxSurge: 50%, maxUnavailable: 25%}}}

  - id: kubernetes/deployment-rolling-update-limits
    reason: Each limit of a rolling update is a quarter of the pods.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/apps/v1/defaults.go
    match: {type: apps/v1/RollingUpdateDeployment}
    path: [maxSurge, maxUnavailable]
    default: 25%
    examples:
      desired: {maxSurge: 1}
      silences: {live: {maxSurge: 1, maxUnavailable: 25%}}
      reports: {live: {maxSurge: 1, maxUnavailable: 0}}

  - id: kubernetes/daemon-set-rolling-update
    reason: A DaemonSet replaces one pod at a time, with no surge.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/apps/v1/defaults.go
    match: {type: apps/v1/DaemonSetUpdateStrategy}
    when: type != OnDelete
    defaults:
      rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
      rollingUpdate.maxSurge: 0
      rollingUpdate.maxUnavailable: 1
    examples:
      desired: {type: RollingUpdate}
      silences: {live: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}
      reports: {live: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 2}}}

  - id: kubernetes/stateful-set-rolling-update
    reason: A StatefulSet replaces all of its pods, one at a time.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/apps/v1/defaults.go
    match: {type: apps/v1/StatefulSetUpdateStrategy}
    defaults:
      rollingUpdate: {partition: 0}
      rollingUpdate.partition: 0
      rollingUpdate.maxUnavailable: 1
    examples:
      desired: {type: RollingUpdate}
      silences: {live: {type: RollingUpdate, rollingUpdate: {partition: 0}}}
      reports: {live: {type: RollingUpdate, rollingUpdate: {partition: 2}}}

  - id: kubernetes/claim-template-envelope
    reason: The server gives each claim template a kind and a status, whatever it was sent.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/apps/v1/conversion.go
    match: {type: apps/v1/StatefulSetSpec}
    path:
      - volumeClaimTemplates[*].apiVersion
      - volumeClaimTemplates[*].kind
      - volumeClaimTemplates[*].status
      - volumeClaimTemplates[*].metadata.creationTimestamp
    ignore: true
    examples:
      desired: {volumeClaimTemplates: [{metadata: {name: data}}]}
      silences:
        live: {volumeClaimTemplates: [{apiVersion: v1, metadata: {name: data}, status: {phase: Pending}}]}
      reports: {live: {volumeClaimTemplates: [{apiVersion: v1, metadata: {name: logs}}]}}

  - id: kubernetes/revision-annotations
    reason: The control plane counts a workload's revisions here.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/apps/v1/conversion.go
    match: {group: apps}
    path:
      - metadata.annotations["deployment.kubernetes.io/revision"]
      - metadata.annotations["deployment.kubernetes.io/revision-history"]
      - metadata.annotations["deployment.kubernetes.io/desired-replicas"]
      - metadata.annotations["deployment.kubernetes.io/max-replicas"]
    filled: always
    examples:
      object: apps/v1/Deployment
      desired: {spec: {replicas: 2}}
      silences: {live: {metadata: {annotations: {deployment.kubernetes.io/revision: "3"}}, spec: {replicas: 2}}}
      reports: {live: {metadata: {annotations: {deployment.kubernetes.io/revision: "3"}}, spec: {replicas: 3}}}

  - id: kubernetes/daemon-set-generation
    reason: The server writes this counter itself, whatever a manifest says.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/apps/v1/conversion.go
    match: {group: apps, kind: DaemonSet}
    path: metadata.annotations["deprecated.daemonset.template.generation"]
    ignore: true
    examples:
      object: apps/v1/DaemonSet
      desired: {spec: {minReadySeconds: 2}}
      silences:
        live:
          metadata: {annotations: {deprecated.daemonset.template.generation: "3"}}
          spec: {minReadySeconds: 2}
      reports: {live: {spec: {minReadySeconds: 3}}}

  - id: kubernetes/replication-controller-selector
    reason: A ReplicationController with no selector selects its template's labels.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/v1/defaults.go
    match: {group: "", kind: ReplicationController}
    path: spec.selector
    defaultFrom: $.spec.template.metadata.labels
    examples:
      object: v1/ReplicationController
      desired: {spec: {template: {metadata: {labels: {app: web}}}}}
      silences: {live: {spec: {selector: {app: web}, template: {metadata: {labels: {app: web}}}}}}
      reports: {live: {spec: {selector: {app: api}, template: {metadata: {labels: {app: web}}}}}}

  - id: kubernetes/labels-from-template
    reason: A Job or ReplicationController with no labels takes those of its template.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/batch/v1/defaults.go
    match: {group: ["", batch], kind: [Job, ReplicationController]}
    path: metadata.labels.*
    when: not $desired.metadata.labels
    defaultFrom: $.spec.template.metadata.labels.*
    examples:
      object: batch/v1/Job
      desired: {spec: {template: {metadata: {labels: {app: web}}}}}
      silences: {live: {metadata: {labels: {app: web}}, spec: {template: {metadata: {labels: {app: web}}}}}}
      reports: {live: {metadata: {labels: {app: api}}, spec: {template: {metadata: {labels: {app: web}}}}}}

  - id: kubernetes/selector-immutable
    reason: A workload's selector cannot change.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/apps/validation/validation.go
    match: {group: apps, kind: [DaemonSet, Deployment, ReplicaSet, StatefulSet]}
    path: spec.selector
    immutable: true
    examples:
      object: apps/v1/Deployment
      desired: {spec: {selector: {matchLabels: {app: web}}}}
      silences: {live: {spec: {selector: {matchLabels: {app: web}}}}}
      reports: {live: {spec: {selector: {matchLabels: {app: api}}}}, action: recreate}

  - id: kubernetes/autoscaler-metric-order
    reason: The autoscaler takes the highest count that any metric asks for.
    source: https://github.com/kubernetes/api/blob/v0.34.3/autoscaling/v2/types.go
    match: {type: autoscaling/v2/HorizontalPodAutoscalerSpec}
    path: metrics
    unordered: true
    examples:
      desired: {metrics: [{type: Pods}, {type: Resource}]}
      silences: {live: {metrics: [{type: Resource}, {type: Pods}]}}
      reports: {live: {metrics: [{type: Resource}, {type: External}]}}

  - id: kubernetes/autoscaler-behavior
    reason: Once a behavior is given, the server fills in both directions.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/autoscaling/v2/defaults.go
    match: {type: autoscaling/v2/HorizontalPodAutoscalerBehavior}
    defaults:
      scaleUp.stabilizationWindowSeconds: 0
      scaleUp.policies:
        - {type: Pods, value: 4, periodSeconds: 15}
        - {type: Percent, value: 100, periodSeconds: 15}
      scaleDown.policies: [{type: Percent, value: 100, periodSeconds: 15}]
    examples:
      desired: {scaleUp: {selectPolicy: Min}}
      silences: {live: {scaleUp: {selectPolicy: Min, stabilizationWindowSeconds: 0}}}
      reports: {live: {scaleUp: {selectPolicy: Min, stabilizationWindowSeconds: 60}}}

  - id: kubernetes/autoscaler-status-annotations
    reason: Version 1 shows the status that it has no fields for in annotations.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/autoscaling/annotations.go
    match: {group: autoscaling, kind: HorizontalPodAutoscaler}
    path:
      - metadata.annotations["autoscaling.alpha.kubernetes.io/conditions"]
      - metadata.annotations["autoscaling.alpha.kubernetes.io/current-metrics"]
    ignore: true
    examples:
      object: autoscaling/v1/HorizontalPodAutoscaler
      desired: {spec: {maxReplicas: 3}}
      silences:
        live: {metadata: {annotations: {autoscaling.alpha.kubernetes.io/conditions: "[]"}}, spec: {maxReplicas: 3}}
      reports: {live: {spec: {maxReplicas: 4}}}
