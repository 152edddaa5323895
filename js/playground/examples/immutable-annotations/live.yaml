apiVersion: dns.cnrm.cloud.google.com/v1beta1
kind: DNSRecordSet
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Replace=true
    cnrm.cloud.google.com/management-conflict-prevention-policy: none
    cnrm.cloud.google.com/project-id: example-project
    cnrm.cloud.google.com/state-into-spec: merge
  creationTimestamp: '2025-03-04T09:10:00Z'
  finalizers:
  - cnrm.cloud.google.com/finalizer
  - cnrm.cloud.google.com/deletion-defender
  generation: 1
  labels:
    app.kubernetes.io/name: storefront
  managedFields:
  - apiVersion: dns.cnrm.cloud.google.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:argocd.argoproj.io/sync-options: {}
        f:labels:
          .: {}
          f:app.kubernetes.io/name: {}
      f:spec:
        .: {}
        f:managedZoneRef:
          .: {}
          f:external: {}
        f:name: {}
        f:rrdatas: {}
        f:ttl: {}
        f:type: {}
    manager: argocd-controller
    operation: Update
    time: '2025-03-04T09:10:00Z'
  - apiVersion: dns.cnrm.cloud.google.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:finalizers:
          .: {}
          v:"cnrm.cloud.google.com/deletion-defender": {}
          v:"cnrm.cloud.google.com/finalizer": {}
    manager: cnrm-controller-manager
    operation: Update
    time: '2025-03-04T09:11:00Z'
  - apiVersion: dns.cnrm.cloud.google.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        .: {}
        f:conditions: {}
        f:observedGeneration: {}
    manager: cnrm-controller-manager
    operation: Update
    subresource: status
    time: '2025-03-04T09:12:00Z'
  name: www
  namespace: shop
  resourceVersion: '432963'
  uid: 2d13422d-b41c-49bf-af0d-cfc2b104a7f6
spec:
  managedZoneRef:
    external: example-com
  name: www.example.com.
  rrdatas:
  - 192.0.2.10
  - 192.0.2.11
  ttl: 300
  type: A
status:
  conditions:
  - lastTransitionTime: '2025-03-04T09:12:00Z'
    message: The resource is up to date
    reason: UpToDate
    status: 'True'
    type: Ready
  observedGeneration: 1
