about: A SQLUser is re-applied over and over although nobody changed it; Config Connector has only added annotations,
  finalizers and spec.resourceID. Asking for state-into-spec absent in git while live says merge is a true difference,
  which the webhook refuses and git must fix.
labels: model-labelled
cases:
- name: operator-additions-client-side-apply
  expect: in-sync
  desired:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      name: orders-app
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
      labels:
        team: orders
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        valueFrom:
          secretKeyRef:
            key: password
            name: orders-db-login
  live:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/mutable-but-unreadable-fields: '{"spec":{"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}'
        cnrm.cloud.google.com/observed-secret-versions: '{"orders-db-login":"398211"}'
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"sql.cnrm.cloud.google.com/v1beta1","kind":"SQLUser","metadata":{"annotations":{"argocd.argoproj.io/sync-options":"Validate=false","cnrm.cloud.google.com/deletion-policy":"abandon"},"labels":{"team":"orders"},"name":"orders-app","namespace":"shop"},"spec":{"host":"%","instanceRef":{"external":"orders-db"},"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/deletion-policy: {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
            f:labels:
              '.': {}
              f:team: {}
          f:spec:
            '.': {}
            f:host: {}
            f:instanceRef:
              '.': {}
              f:external: {}
            f:password:
              '.': {}
              f:valueFrom:
                '.': {}
                f:secretKeyRef:
                  '.': {}
                  f:key: {}
                  f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:cnrm.cloud.google.com/mutable-but-unreadable-fields: {}
              f:cnrm.cloud.google.com/observed-secret-versions: {}
            f:finalizers:
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
          f:spec:
            f:resourceID: {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:conditions: {}
            f:observedGeneration: {}
        manager: cnrm-controller-manager
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders-app
      namespace: shop
      resourceVersion: '415017'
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
- name: operator-additions-server-side-apply-after-secret-rotation
  expect: in-sync
  desired:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      name: orders-app
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
      labels:
        team: orders
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        valueFrom:
          secretKeyRef:
            key: password
            name: orders-db-login
  live:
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
            '.': {}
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
              '.': {}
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
- name: inline-password-echoed-in-annotations
  expect: in-sync
  secret:
  - made-up-pass-Heron-41
  desired:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      name: orders-app
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
      labels:
        team: orders
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        value: made-up-pass-Heron-41
  live:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/mutable-but-unreadable-fields: '{"spec":{"password":{"value":"made-up-pass-Heron-41"}}}'
        cnrm.cloud.google.com/observed-secret-versions: '{}'
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"sql.cnrm.cloud.google.com/v1beta1","kind":"SQLUser","metadata":{"annotations":{"argocd.argoproj.io/sync-options":"Validate=false","cnrm.cloud.google.com/deletion-policy":"abandon"},"labels":{"team":"orders"},"name":"orders-app","namespace":"shop"},"spec":{"host":"%","instanceRef":{"external":"orders-db"},"password":{"value":"made-up-pass-Heron-41"}}}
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/deletion-policy: {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
            f:labels:
              '.': {}
              f:team: {}
          f:spec:
            '.': {}
            f:host: {}
            f:instanceRef:
              '.': {}
              f:external: {}
            f:password:
              '.': {}
              f:value: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:cnrm.cloud.google.com/mutable-but-unreadable-fields: {}
              f:cnrm.cloud.google.com/observed-secret-versions: {}
            f:finalizers:
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
          f:spec:
            f:resourceID: {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:conditions: {}
            f:observedGeneration: {}
        manager: cnrm-controller-manager
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders-app
      namespace: shop
      resourceVersion: '415017'
      uid: a6fc1e52-d82b-42b8-82d1-b9c412a43d5c
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        value: made-up-pass-Heron-41
      resourceID: orders-app
    status:
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: The resource is up to date
        reason: UpToDate
        status: 'True'
        type: Ready
      observedGeneration: 2
- name: git-points-at-another-secret
  expect: drift
  where:
  - /spec/password/valueFrom/secretKeyRef/name
  desired:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      name: orders-app
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
      labels:
        team: orders
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        valueFrom:
          secretKeyRef:
            key: password
            name: orders-db-login-v2
  live:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/mutable-but-unreadable-fields: '{"spec":{"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}'
        cnrm.cloud.google.com/observed-secret-versions: '{"orders-db-login":"398211"}'
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"sql.cnrm.cloud.google.com/v1beta1","kind":"SQLUser","metadata":{"annotations":{"argocd.argoproj.io/sync-options":"Validate=false","cnrm.cloud.google.com/deletion-policy":"abandon"},"labels":{"team":"orders"},"name":"orders-app","namespace":"shop"},"spec":{"host":"%","instanceRef":{"external":"orders-db"},"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/deletion-policy: {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
            f:labels:
              '.': {}
              f:team: {}
          f:spec:
            '.': {}
            f:host: {}
            f:instanceRef:
              '.': {}
              f:external: {}
            f:password:
              '.': {}
              f:valueFrom:
                '.': {}
                f:secretKeyRef:
                  '.': {}
                  f:key: {}
                  f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:cnrm.cloud.google.com/mutable-but-unreadable-fields: {}
              f:cnrm.cloud.google.com/observed-secret-versions: {}
            f:finalizers:
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
          f:spec:
            f:resourceID: {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:conditions: {}
            f:observedGeneration: {}
        manager: cnrm-controller-manager
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders-app
      namespace: shop
      resourceVersion: '415017'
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
- name: deletion-policy-annotation-edited
  expect: drift
  where:
  - /metadata/annotations/cnrm.cloud.google.com~1deletion-policy
  desired:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      name: orders-app
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
      labels:
        team: orders
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        valueFrom:
          secretKeyRef:
            key: password
            name: orders-db-login
  live:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: delete
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/mutable-but-unreadable-fields: '{"spec":{"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}'
        cnrm.cloud.google.com/observed-secret-versions: '{"orders-db-login":"398211"}'
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"sql.cnrm.cloud.google.com/v1beta1","kind":"SQLUser","metadata":{"annotations":{"argocd.argoproj.io/sync-options":"Validate=false","cnrm.cloud.google.com/deletion-policy":"abandon"},"labels":{"team":"orders"},"name":"orders-app","namespace":"shop"},"spec":{"host":"%","instanceRef":{"external":"orders-db"},"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
            f:labels:
              '.': {}
              f:team: {}
          f:spec:
            '.': {}
            f:host: {}
            f:instanceRef:
              '.': {}
              f:external: {}
            f:password:
              '.': {}
              f:valueFrom:
                '.': {}
                f:secretKeyRef:
                  '.': {}
                  f:key: {}
                  f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:cnrm.cloud.google.com/mutable-but-unreadable-fields: {}
              f:cnrm.cloud.google.com/observed-secret-versions: {}
            f:finalizers:
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
          f:spec:
            f:resourceID: {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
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
              f:cnrm.cloud.google.com/deletion-policy: {}
        manager: kubectl-annotate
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
- name: git-asks-state-into-spec-absent
  expect: drift
  where:
  - /metadata/annotations/cnrm.cloud.google.com~1state-into-spec
  desired:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      name: orders-app
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
        cnrm.cloud.google.com/state-into-spec: absent
      labels:
        team: orders
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        valueFrom:
          secretKeyRef:
            key: password
            name: orders-db-login
  live:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/mutable-but-unreadable-fields: '{"spec":{"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}'
        cnrm.cloud.google.com/observed-secret-versions: '{"orders-db-login":"398211"}'
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"sql.cnrm.cloud.google.com/v1beta1","kind":"SQLUser","metadata":{"annotations":{"argocd.argoproj.io/sync-options":"Validate=false","cnrm.cloud.google.com/deletion-policy":"abandon"},"labels":{"team":"orders"},"name":"orders-app","namespace":"shop"},"spec":{"host":"%","instanceRef":{"external":"orders-db"},"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/deletion-policy: {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
            f:labels:
              '.': {}
              f:team: {}
          f:spec:
            '.': {}
            f:host: {}
            f:instanceRef:
              '.': {}
              f:external: {}
            f:password:
              '.': {}
              f:valueFrom:
                '.': {}
                f:secretKeyRef:
                  '.': {}
                  f:key: {}
                  f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:cnrm.cloud.google.com/mutable-but-unreadable-fields: {}
              f:cnrm.cloud.google.com/observed-secret-versions: {}
            f:finalizers:
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
          f:spec:
            f:resourceID: {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:conditions: {}
            f:observedGeneration: {}
        manager: cnrm-controller-manager
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders-app
      namespace: shop
      resourceVersion: '415017'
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
- name: git-names-another-resource-id
  expect: drift
  where:
  - /spec/resourceID
  desired:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      name: orders-app
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
      labels:
        team: orders
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        valueFrom:
          secretKeyRef:
            key: password
            name: orders-db-login
      resourceID: orders-admin
  live:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/mutable-but-unreadable-fields: '{"spec":{"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}'
        cnrm.cloud.google.com/observed-secret-versions: '{"orders-db-login":"398211"}'
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"sql.cnrm.cloud.google.com/v1beta1","kind":"SQLUser","metadata":{"annotations":{"argocd.argoproj.io/sync-options":"Validate=false","cnrm.cloud.google.com/deletion-policy":"abandon"},"labels":{"team":"orders"},"name":"orders-app","namespace":"shop"},"spec":{"host":"%","instanceRef":{"external":"orders-db"},"password":{"valueFrom":{"secretKeyRef":{"key":"password","name":"orders-db-login"}}}}}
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/deletion-policy: {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
            f:labels:
              '.': {}
              f:team: {}
          f:spec:
            '.': {}
            f:host: {}
            f:instanceRef:
              '.': {}
              f:external: {}
            f:password:
              '.': {}
              f:valueFrom:
                '.': {}
                f:secretKeyRef:
                  '.': {}
                  f:key: {}
                  f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:cnrm.cloud.google.com/mutable-but-unreadable-fields: {}
              f:cnrm.cloud.google.com/observed-secret-versions: {}
            f:finalizers:
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
          f:spec:
            f:resourceID: {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:conditions: {}
            f:observedGeneration: {}
        manager: cnrm-controller-manager
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders-app
      namespace: shop
      resourceVersion: '415017'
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
- name: inline-password-changed-in-git
  expect: drift
  where:
  - /spec/password/value
  secret:
  - made-up-pass-Heron-41
  - made-up-pass-Otter-77
  desired:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      name: orders-app
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
      labels:
        team: orders
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        value: made-up-pass-Otter-77
  live:
    apiVersion: sql.cnrm.cloud.google.com/v1beta1
    kind: SQLUser
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Validate=false
        cnrm.cloud.google.com/deletion-policy: abandon
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/mutable-but-unreadable-fields: '{"spec":{"password":{"value":"made-up-pass-Heron-41"}}}'
        cnrm.cloud.google.com/observed-secret-versions: '{}'
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"sql.cnrm.cloud.google.com/v1beta1","kind":"SQLUser","metadata":{"annotations":{"argocd.argoproj.io/sync-options":"Validate=false","cnrm.cloud.google.com/deletion-policy":"abandon"},"labels":{"team":"orders"},"name":"orders-app","namespace":"shop"},"spec":{"host":"%","instanceRef":{"external":"orders-db"},"password":{"value":"made-up-pass-Heron-41"}}}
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/deletion-policy: {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
            f:labels:
              '.': {}
              f:team: {}
          f:spec:
            '.': {}
            f:host: {}
            f:instanceRef:
              '.': {}
              f:external: {}
            f:password:
              '.': {}
              f:value: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:cnrm.cloud.google.com/mutable-but-unreadable-fields: {}
              f:cnrm.cloud.google.com/observed-secret-versions: {}
            f:finalizers:
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
          f:spec:
            f:resourceID: {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: sql.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:conditions: {}
            f:observedGeneration: {}
        manager: cnrm-controller-manager
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders-app
      namespace: shop
      resourceVersion: '415017'
      uid: a6fc1e52-d82b-42b8-82d1-b9c412a43d5c
    spec:
      host: '%'
      instanceRef:
        external: orders-db
      password:
        value: made-up-pass-Heron-41
      resourceID: orders-app
    status:
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: The resource is up to date
        reason: UpToDate
        status: 'True'
        type: Ready
      observedGeneration: 2
