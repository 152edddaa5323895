# Services, network policies and ingresses.
version: 1
rules:
  - id: kubernetes/target-port
    reason: A Service sends traffic to the port that it listens on.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/v1/defaults.go
    match: {type: core/v1/ServicePort}
    path: targetPort
    defaultFrom: port
    examples:
      desired: {port: 80}
      silences: {live: {port: 80, targetPort: 80}}
      reports: {live: {port: 80, targetPort: 8080}}

  - id: kubernetes/service-defaults
    reason: The server sets each of these on the types of Service that it applies to.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/v1/defaults.go
    match: {type: core/v1/ServiceSpec}
    defaults:
      allocateLoadBalancerNodePorts: true
      externalTrafficPolicy: Cluster
      internalTrafficPolicy: Cluster
      ipFamilyPolicy: SingleStack
      sessionAffinityConfig: {clientIP: {timeoutSeconds: 10800}}
      sessionAffinityConfig.clientIP: {timeoutSeconds: 10800}
      sessionAffinityConfig.clientIP.timeoutSeconds: 10800
    examples:
      desired: {type: NodePort}
      silences: {live: {type: NodePort, externalTrafficPolicy: Cluster, ipFamilyPolicy: SingleStack}}
      reports: {live: {type: NodePort, externalTrafficPolicy: Local}}

  - id: kubernetes/headless-family-policy
    reason: A headless Service with no selector covers both address families.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/registry/core/service/storage/alloc.go
    match: {type: core/v1/ServiceSpec}
    path: ipFamilyPolicy
    when: clusterIP=None and not selector
    default: RequireDualStack
    examples:
      desired: {clusterIP: None}
      silences: {live: {clusterIP: None, ipFamilyPolicy: RequireDualStack}}
      reports: {live: {clusterIP: None, ipFamilyPolicy: SingleStack}}

  - id: kubernetes/unused-affinity-config
    reason: The server drops the affinity settings of a Service that has no affinity.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/v1/defaults.go
    match: {group: "", kind: Service}
    path: spec.sessionAffinityConfig
    when: $.spec.sessionAffinity != ClientIP and $desired.spec.sessionAffinity != ClientIP
    ignore: true
    examples:
      object: v1/Service
      desired: {spec: {sessionAffinityConfig: {clientIP: {timeoutSeconds: 60}}}}
      silences: {live: {spec: {sessionAffinity: None}}}
      reports: {live: {spec: {sessionAffinity: ClientIP}}}

  - id: kubernetes/allocated-addresses
    reason: The server allocates these, and keeps them when an update leaves them out.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/registry/core/service/storage/storage.go
    match: {group: "", kind: Service}
    path:
      - spec.clusterIP[?@ != None]
      - spec.clusterIPs
      - spec.healthCheckNodePort
      - spec.ipFamilies
      - spec.ports[*].nodePort
    filled: true
    examples:
      object: v1/Service
      desired: {spec: {ports: [{port: 80}]}}
      silences: {live: {spec: {clusterIP: 10.96.0.7, ports: [{port: 80, nodePort: 30080}]}}}
      reports: {live: {spec: {clusterIP: None, ports: [{port: 80}]}}}

  - id: kubernetes/cluster-ip-immutable
    reason: A Service keeps its address, unless it becomes an external name.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/validation/validation.go
    match: {group: "", kind: Service}
    path: [spec.clusterIP, "spec.clusterIPs[0]"]
    when: $.spec.type != ExternalName and $desired.spec.type != ExternalName
    immutable: once-set
    examples:
      object: v1/Service
      desired: {spec: {clusterIP: None}}
      silences: {live: {spec: {clusterIP: None}}}
      reports: {live: {spec: {clusterIP: 10.96.0.7}}, action: recreate}

  - id: kubernetes/health-check-port-immutable
    reason: A load balancer keeps its health check port for as long as it needs one.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/validation/validation.go
    match: {group: "", kind: Service}
    path: spec.healthCheckNodePort
    when: $desired.spec.healthCheckNodePort
    immutable: once-set
    examples:
      object: v1/Service
      desired: {spec: {healthCheckNodePort: 30001}}
      silences: {live: {spec: {healthCheckNodePort: 30001}}}
      reports: {live: {spec: {healthCheckNodePort: 30002}}, action: recreate}

  - id: kubernetes/load-balancer-class-immutable
    reason: A load balancer keeps its class for as long as it is one.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/core/validation/validation.go
    match: {group: "", kind: Service}
    path: spec.loadBalancerClass
    when: $.spec.type=LoadBalancer and $desired.spec.type=LoadBalancer
    immutable: true
    examples:
      object: v1/Service
      desired: {spec: {type: LoadBalancer, loadBalancerClass: a}}
      silences: {live: {spec: {type: LoadBalancer, loadBalancerClass: a}}}
      reports: {live: {spec: {type: LoadBalancer, loadBalancerClass: b}}, action: recreate}

  - id: kubernetes/policy-types
    reason: Every network policy governs ingress, unless it lists its types.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/networking/v1/defaults.go
    match: {group: networking.k8s.io, kind: NetworkPolicy}
    path: spec.policyTypes
    default: [Ingress]
    unordered: true
    examples:
      object: networking.k8s.io/v1/NetworkPolicy
      desired: {spec: {podSelector: {}}}
      silences: {live: {spec: {podSelector: {}, policyTypes: [Ingress]}}}
      reports: {live: {spec: {podSelector: {}, policyTypes: [Ingress, Egress]}}}

  - id: kubernetes/policy-types-egress
    reason: A network policy with egress rules governs egress too.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/networking/v1/defaults.go
    match: {group: networking.k8s.io, kind: NetworkPolicy}
    path: spec.policyTypes
    when: egress
    default: [Ingress, Egress]
    examples:
      object: networking.k8s.io/v1/NetworkPolicy
      desired: {spec: {egress: [{}]}}
      silences: {live: {spec: {egress: [{}], policyTypes: [Ingress, Egress]}}}
      reports: {live: {spec: {egress: [{}], policyTypes: [Egress]}}}

  - id: kubernetes/default-ingress-class
    reason: Admission gives an Ingress with no class the cluster's default one.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/plugin/pkg/admission/network/defaultingressclass/admission.go
    match: {group: networking.k8s.io, kind: Ingress}
    path: spec.ingressClassName
    filled: unclaimed
    examples:
      object: networking.k8s.io/v1/Ingress
      desired: {spec: {rules: [{host: example.com}]}}
      silences: {live: {spec: {ingressClassName: nginx, rules: [{host: example.com}]}}}
      reports: {owner: kubectl, live: {spec: {ingressClassName: nginx, rules: [{host: example.com}]}}}
