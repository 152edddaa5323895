# Pods need this account, and the files are read in order.
apiVersion: v1
kind: ServiceAccount
metadata: {name: default}
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: shop, labels: {team: shop}, annotations: {example.com/role: reader}}
automountServiceAccountToken: false
imagePullSecrets: [{name: registry}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: shop}
rules:
  - {apiGroups: [""], resources: [pods, services], verbs: [get, list]}
  - {apiGroups: [apps], resources: [deployments], resourceNames: [shop], verbs: [patch]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: shop}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: aggregated}
aggregationRule: {clusterRoleSelectors: [{matchLabels: {team: shop}}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: shop}
roleRef: {kind: Role, name: shop}
subjects: [{kind: ServiceAccount, name: shop}, {kind: User, name: auditor}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: shop}
subjects: [{kind: Group, name: auditors}]
---
apiVersion: v1
kind: Secret
metadata: {name: shop}
data: {user: c2hvcA==}
---
apiVersion: v1
kind: Secret
metadata: {name: sealed}
immutable: true
type: example.com/token
data: {token: c2hvcA==}
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: {name: shop}
spec:
  signerName: example.com/shop
  usages: [client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHT01FSUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREFxTUFVR0F5dGxjQU1oQU5OSWp1Y2NCYnFZY25CagppVWUwb25aakJKQVkzdzlzN3JWb3FwL1ZGdFEzb0FBd0JRWURLMlZ3QTBFQWpIT0VWOVpRWVlJT0Njd1VLSTArClRYcGl6Qmd1ZjlPcUhET0tpdmlCNEtnVVlSTHRnWkN1OHFQSGYxZ1AxaUYxdWdhMmZ5MWdPTDc2WlhPUVBvRU4KQ3c9PQotLS0tLUVORCBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0K
