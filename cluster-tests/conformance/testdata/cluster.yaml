apiVersion: v1
kind: Namespace
metadata: {name: limited, labels: {team: shop}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: shop, namespace: limited}
spec: {limits: [{type: Container, max: {cpu: 2000m}, min: {cpu: 0.1, memory: 1Mi}}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: shop, namespace: limited}
spec: {hard: {pods: 10, requests.memory: 1024Mi}, scopes: [NotTerminating]}
---
apiVersion: v1
kind: Node
metadata: {name: worker, labels: {zone: a}}
spec: {providerID: "example://one", unschedulable: true, taints: [{key: gpu, effect: NoSchedule}]}
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: sandbox
overhead: {podFixed: {cpu: 0.25}}
scheduling: {nodeSelector: {sandbox: "true"}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: shop}
spec: {holderIdentity: one, leaseDurationSeconds: 15, renewTime: "2025-01-01T01:00:00.000000+01:00"}
---
apiVersion: v1
kind: Event
metadata: {name: legacy}
involvedObject: {kind: Pod, name: shop, namespace: default}
reason: Started
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: {name: shop}
regarding: {kind: Pod, name: shop, namespace: default}
eventTime: "2025-01-01T00:00:00.000000Z"
type: Normal
action: Start
reason: Started
reportingController: example.com/shop
reportingInstance: one
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: {name: shop-v1}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 16}}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: {name: shop-v1}
spec:
  priorityLevelConfiguration: {name: shop-v1}
  rules:
    - subjects: [{kind: User, user: {name: auditor}}]
      nonResourceRules: [{verbs: [get], nonResourceURLs: [/metrics]}]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: PriorityLevelConfiguration
metadata: {name: shop-v1beta3}
spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {queues: 16}}}}
---
apiVersion: flowcontrol.apiserver.k8s.io/v1beta3
kind: FlowSchema
metadata: {name: shop-v1beta3}
spec:
  priorityLevelConfiguration: {name: shop-v1beta3}
  rules:
    - subjects: [{kind: User, user: {name: auditor}}]
      nonResourceRules: [{verbs: [get], nonResourceURLs: [/metrics]}]
