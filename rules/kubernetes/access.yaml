# Roles, bindings, accounts and certificate requests.
version: 1
rules:
  - id: kubernetes/rbac-order
    reason: Permissions add up, so the order of rules and subjects means nothing.
    source: https://github.com/kubernetes/api/blob/v0.34.3/rbac/v1/types.go
    match: {group: rbac.authorization.k8s.io}
    path: [rules, subjects]
    unordered: true
    examples:
      object: rbac.authorization.k8s.io/v1/Role
      desired: {rules: [{verbs: [get]}, {verbs: [list]}]}
      silences: {live: {rules: [{verbs: [list]}, {verbs: [get]}]}}
      reports: {live: {rules: [{verbs: [list]}, {verbs: [delete]}]}}

  - id: kubernetes/subject-group
    reason: Users and groups belong to the RBAC group.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/apis/rbac/v1/defaults.go
    match: {type: rbac/v1/Subject}
    path: apiGroup
    when: kind=User or kind=Group
    default: rbac.authorization.k8s.io
    examples:
      desired: {kind: User, name: a}
      silences: {live: {kind: User, name: a, apiGroup: rbac.authorization.k8s.io}}
      reports: {live: {kind: Group, name: a, apiGroup: rbac.authorization.k8s.io}}

  - id: kubernetes/aggregated-rules
    reason: A controller collects an aggregated role's rules from other roles.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/controller/clusterroleaggregation/clusterroleaggregation_controller.go
    match: {group: rbac.authorization.k8s.io, kind: ClusterRole}
    path: [rules, "rules[*]"]
    when: has($desired.aggregationRule)
    filled: true
    examples:
      object: rbac.authorization.k8s.io/v1/ClusterRole
      desired: {aggregationRule: {clusterRoleSelectors: [{}]}, rules: []}
      silences: {live: {aggregationRule: {clusterRoleSelectors: [{}]}, rules: [{verbs: [get]}]}}
      reports: {live: {rules: [{verbs: [get]}]}}

  - id: kubernetes/token-secrets
    reason: Before 1.24 a controller made a token for each account, and upgraded clusters keep them.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/controller/serviceaccount/tokens_controller.go
    match: {group: "", kind: ServiceAccount}
    path: secrets[name =~ "-token-[a-z0-9]{5}$"]
    filled: unclaimed
    examples:
      object: v1/ServiceAccount
      desired: {automountServiceAccountToken: false}
      silences: {live: {automountServiceAccountToken: false, secrets: [{name: example-token-x7k2p}]}}
      reports: {live: {automountServiceAccountToken: false, secrets: [{name: password}]}}

  - id: kubernetes/token-data
    reason: A controller fills in a Secret that asks for an account's token.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/controller/serviceaccount/tokens_controller.go
    match: {group: "", kind: Secret}
    path:
      - data.token
      - data.namespace
      - data["ca.crt"]
      - metadata.annotations["kubernetes.io/service-account.uid"]
      - metadata.labels["kubernetes.io/legacy-token-*"]
    when: $.type="kubernetes.io/service-account-token"
    filled: unclaimed
    examples:
      object: v1/Secret
      desired: {type: kubernetes.io/service-account-token}
      silences: {live: {type: kubernetes.io/service-account-token, data: {token: b25l}}}
      reports: {live: {type: kubernetes.io/service-account-token, data: {password: b25l}}}

  - id: kubernetes/certificate-requester
    reason: The server records who asked for a certificate, whatever the request says.
    source: https://github.com/kubernetes/kubernetes/blob/v1.34.3/pkg/registry/certificates/certificates/strategy.go
    match: {group: certificates.k8s.io, kind: CertificateSigningRequest}
    path: [spec.username, spec.uid, spec.groups, spec.extra]
    ignore: true
    examples:
      object: certificates.k8s.io/v1/CertificateSigningRequest
      desired: {spec: {signerName: example.com/a}}
      silences: {live: {spec: {signerName: example.com/a, username: admin}}}
      reports: {live: {spec: {signerName: example.com/b, username: admin}}}
