apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLUser
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Validate=false
    cnrm.cloud.google.com/deletion-policy: abandon
    cnrm.cloud.google.com/management-conflict-prevention-policy: none
    cnrm.cloud.google.com/mutable-but-unreadable-fields: '{"spec":{"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}'
    cnrm.cloud.google.com/observed-secret-versions: '{"orders-db-login":"455902"}'
    cnrm.cloud.google.com/project-id: example-project
    cnrm.cloud.google.com/state-into-spec: merge
  creationTimestamp: '2025-03-04T09:10:00Z'
  finalizers:
  - cnrm.cloud.google.com/finalizer
  - cnrm.cloud.google.com/deletion-defender
  generation: 2
  labels:
    team: orders
  managedFields:
  - apiVersion: sql.cnrm.cloud.google.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:argocd.argoproj.io/sync-options: {}
          f:cnrm.cloud.google.com/deletion-policy: {}
        f:labels:
          f:team: {}
      f:spec:
        f:host: {}
        f:instanceRef:
          f:external: {}
        f:password:
          f:valueFrom:
            f:secretKeyRef:
              f:key: {}
              f:name: {}
    manager: argocd-controller
    operation: Apply
    time: '2025-03-04T09:10:00Z'
  - apiVersion: sql.cnrm.cloud.google.com/v1beta1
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
  - apiVersion: sql.cnrm.cloud.google.com/v1beta1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:cnrm.cloud.google.com/mutable-but-unreadable-fields: {}
          f:cnrm.cloud.google.com/observed-secret-versions: {}
        f:finalizers:
          .: {}
          v:"cnrm.cloud.google.com/deletion-defender": {}
          v:"cnrm.cloud.google.com/finalizer": {}
      f:spec:
        f:resourceID: {}
    manager: cnrm-controller-manager
    operation: Update
    time: '2025-03-04T09:13:00Z'
  name: orders-app
  namespace: shop
  resourceVersion: '415048'
  uid: a6fc1e52-d82b-42b8-82d1-b9c412a43d5c
spec:
  host: '%'
  instanceRef:
    external: orders-db
  password:
    valueFrom:
      secretKeyRef:
        key: password
        name: orders-db-login
  resourceID: orders-app
status:
  conditions:
  - lastTransitionTime: '2025-03-04T09:12:00Z'
    message: The resource is up to date
    reason: UpToDate
    status: 'True'
    type: Ready
  observedGeneration: 2
