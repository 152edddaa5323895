version: 1
rules:
  - id: gateway-api/named-lists
    reason: The CRDs declare these lists as maps by name.
    source: https://github.com/kubernetes-sigs/gateway-api/tree/main/config/crd/experimental
    match: {group: "gateway.networking.*k8s.io"}
    path:
      - spec.listeners
      - spec.rules[*].matches[*].headers
      - spec.rules[*].matches[*].queryParams
      - spec.rules[*].**.*HeaderModifier.add
      - spec.rules[*].**.*HeaderModifier.set
    keys: [name]
    examples:
      object: gateway.networking.k8s.io/v1/Gateway
      desired: {spec: {listeners: [{name: web, port: 80}, {name: tls, port: 443}]}}
      silences: {live: {spec: {listeners: [{name: tls, port: 443}, {name: web, port: 80}]}}}
      reports: {live: {spec: {listeners: [{name: tls, port: 80}, {name: web, port: 443}]}}}

  - id: gateway-api/sets
    reason: The CRDs declare these lists as sets.
    source: https://github.com/kubernetes-sigs/gateway-api/tree/main/config/crd/experimental
    match: {group: gateway.networking.k8s.io, kind: "*Route"}
    path:
      - spec.rules[*].**.*HeaderModifier.remove
      - spec.rules[*].**.cors.*s
      - spec.rules[*].retry.codes
    unordered: true
    examples:
      object: gateway.networking.k8s.io/v1/HTTPRoute
      desired: {spec: {rules: [{retry: {codes: [503, 502]}}]}}
      silences: {live: {spec: {rules: [{retry: {codes: [502, 503]}}]}}}
      reports: {live: {spec: {rules: [{retry: {codes: [502, 504]}}]}}}

  - id: gateway-api/class-controller
    reason: A GatewayClass cannot move to another controller.
    source: https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/gatewayclass_types.go
    match: {group: gateway.networking.k8s.io, kind: GatewayClass}
    path: spec.controllerName
    immutable: while-set
    examples:
      object: gateway.networking.k8s.io/v1/GatewayClass
      desired: {spec: {controllerName: example.com/a}}
      silences: {live: {spec: {controllerName: example.com/a}}}
      reports: {live: {spec: {controllerName: example.com/b}}, action: recreate}

  - id: gateway-api/class-finalizer
    reason: A controller holds a GatewayClass for as long as a Gateway uses it.
    source: https://github.com/kubernetes-sigs/gateway-api/blob/main/apis/v1/gatewayclass_types.go
    match: {group: gateway.networking.k8s.io, kind: GatewayClass}
    path: metadata.finalizers[@ ~ "gateway-exists-finalizer.*"]
    filled: true
    examples:
      object: gateway.networking.k8s.io/v1/GatewayClass
      silences:
        live: {metadata: {finalizers: [gateway-exists-finalizer.gateway.networking.k8s.io]}}
      reports: {live: {metadata: {finalizers: [example.com/hold]}}, owner: kubectl-edit}
