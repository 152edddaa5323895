# Namespaces, nodes, limits, devices and the API's own extension points.
version: 1
rules:
  - id: kubernetes/namespace-bookkeeping
    reason: The server sets a namespace's name label and finalizers, and an update cannot.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/registry/core/namespace/strategy.go
    match: {group: "", kind: Namespace}
    path: [spec.finalizers, 'metadata.labels["kubernetes.io/metadata.name"]']
    ignore: true
    examples:
      object: v1/Namespace
      desired: {metadata: {labels: {team: a}}}
      silences:
        live: {metadata: {labels: {team: a, kubernetes.io/metadata.name: example}}, spec: {finalizers: [kubernetes]}}
      reports: {live: {metadata: {labels: {team: b}}}}

  - id: kubernetes/node-conditions
    reason: The control plane taints a node by its conditions, and gives it its pod addresses.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/plugin/pkg/admission/nodetaint/admission.go
    match: {group: "", kind: Node}
    path:
      - spec.taints[key ~ "node.kubernetes.io/*" or key ~ "node.cloudprovider.kubernetes.io/*"]
      - spec.podCIDR
      - spec.podCIDRs
    filled: true
    examples:
      object: v1/Node
      desired: {spec: {taints: [{key: gpu}]}}
      silences: {live: {spec: {taints: [{key: gpu}, {key: node.kubernetes.io/not-ready}]}}}
      reports:
        owner: kubectl-taint
        live: {spec: {taints: [{key: gpu}, {key: node.kubernetes.io/out-of-service}]}}

  - id: kubernetes/default-limit
    reason: A container's default limit is the maximum.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/v1/defaults.go
    match: {type: core/v1/LimitRangeItem}
    path: default.*
    when: ^.type=Container
    defaultFrom: ^.max.*
    examples:
      desired: {type: Container, max: {cpu: 2}}
      silences: {live: {type: Container, max: {cpu: 2}, default: {cpu: 2}}}
      reports: {live: {type: Container, max: {cpu: 2}, default: {cpu: 1}}}

  - id: kubernetes/default-request-from-minimum
    reason: With no default limit, a container's default request is the minimum.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/v1/defaults.go
    match: {type: core/v1/LimitRangeItem}
    path: defaultRequest.*
    when: ^.type=Container
    defaultFrom: ^.min.*
    examples:
      desired: {type: Container, min: {cpu: 1}}
      silences: {live: {type: Container, min: {cpu: 1}, defaultRequest: {cpu: 1}}}
      reports: {live: {type: Container, min: {cpu: 1}, defaultRequest: {cpu: 2}}}

  - id: kubernetes/default-request
    reason: A container's default request is its default limit.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/v1/defaults.go
    match: {type: core/v1/LimitRangeItem}
    path: defaultRequest.*
    when: ^.type=Container
    defaultFrom: ^.default.*
    examples:
      desired: {type: Container, default: {cpu: 2}}
      silences: {live: {type: Container, default: {cpu: 2}, defaultRequest: {cpu: 2}}}
      reports: {live: {type: Container, default: {cpu: 2}, defaultRequest: {cpu: 1}}}

  - id: kubernetes/quota-scope-order
    reason: A quota's scopes are a set.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/validation/validation.go
    match: {group: "", kind: ResourceQuota}
    path: spec.scopes
    unordered: true
    immutable: true
    examples:
      object: v1/ResourceQuota
      desired: {spec: {scopes: [BestEffort, Terminating]}}
      silences: {live: {spec: {scopes: [Terminating, BestEffort]}}}
      reports: {live: {spec: {scopes: [Terminating]}}, action: recreate}

  - id: kubernetes/device-count
    reason: A request for an exact count of devices asks for one.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/resource/v1/defaults.go
    match: {group: resource.k8s.io}
    path: spec.**[?allocationMode=ExactCount].count
    default: 1
    examples:
      object: resource.k8s.io/v1/ResourceClaim
      desired: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu}}]}}}
      silences:
        live: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu, allocationMode: ExactCount, count: 1}}]}}}
      reports:
        live: {spec: {devices: {requests: [{exactly: {deviceClassName: gpu, allocationMode: ExactCount, count: 2}}]}}}

  - id: kubernetes/device-taint-time
    reason: The server stamps a device's taint with the time when it was added.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/resource/v1/defaults.go
    match: {group: resource.k8s.io}
    path: [spec.taint.timeAdded, "spec.devices[*].**.taints[*].timeAdded"]
    filled: always
    examples:
      object: resource.k8s.io/v1alpha3/DeviceTaintRule
      desired: {spec: {taint: {key: a}}}
      silences: {live: {spec: {taint: {key: a, timeAdded: "2025-01-01T00:00:00Z"}}}}
      reports: {live: {spec: {taint: {key: b, timeAdded: "2025-01-01T00:00:00Z"}}}}

  - id: kubernetes/crd-singular
    reason: A definition's singular name is its kind in lower case.
    source: https://github.com/kubernetes/apiextensions-apiserver/blob/v0.34.3/pkg/apis/apiextensions/v1/defaults.go
    match: {group: apiextensions.k8s.io, kind: CustomResourceDefinition}
    path: spec.names.singular
    defaultFrom: kind
    equal: case
    examples:
      object: apiextensions.k8s.io/v1/CustomResourceDefinition
      desired: {spec: {names: {kind: Widget}}}
      silences: {live: {spec: {names: {kind: Widget, singular: widget}}}}
      reports: {live: {spec: {names: {kind: Widget, singular: gadget}}}}

  - id: kubernetes/crd-list-kind
    reason: A definition's list kind is its kind followed by List.
    source: https://github.com/kubernetes/apiextensions-apiserver/blob/v0.34.3/pkg/apis/apiextensions/v1/defaults.go
    match: {group: apiextensions.k8s.io, kind: CustomResourceDefinition}
    path: spec.names.listKind
    when: not $desired.spec.names.listKind
    defaultFrom: kind
    equal: {pattern: "List$", to: ""}
    examples:
      object: apiextensions.k8s.io/v1/CustomResourceDefinition
      desired: {spec: {names: {kind: Widget}}}
      silences: {live: {spec: {names: {kind: Widget, listKind: WidgetList}}}}
      reports: {live: {spec: {names: {kind: Widget, listKind: Widgets}}}}
