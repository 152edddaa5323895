about: Config Connector stamps three annotations on a DNSRecordSet, two of them immutable, so replacing the unchanged
  object is refused. Their presence is not drift, but a different value for one of them in git is.
labels: model-labelled
cases:
- name: three-stamped-annotations-with-replace
  expect: in-sync
  desired:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      name: www
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
      labels:
        app.kubernetes.io/name: storefront
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
      ttl: 300
      type: A
  live:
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
            f:labels:
              '.': {}
              f:app.kubernetes.io/name: {}
          f:spec:
            '.': {}
            f:managedZoneRef:
              '.': {}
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
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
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
      name: www
      namespace: shop
      resourceVersion: '432963'
      uid: 2d13422d-b41c-49bf-af0d-cfc2b104a7f6
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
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
- name: recreated-with-new-uid-plain-apply
  expect: in-sync
  desired:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      name: www
      namespace: shop
      labels:
        app.kubernetes.io/name: storefront
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
      ttl: 300
      type: A
  live:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      annotations:
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"dns.cnrm.cloud.google.com/v1beta1","kind":"DNSRecordSet","metadata":{"annotations":{},"labels":{"app.kubernetes.io/name":"storefront"},"name":"www","namespace":"shop"},"spec":{"managedZoneRef":{"external":"example-com"},"name":"www.example.com.","rrdatas":["192.0.2.10","192.0.2.11"],"ttl":300,"type":"A"}}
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
              '.': {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
            f:labels:
              '.': {}
              f:app.kubernetes.io/name: {}
          f:spec:
            '.': {}
            f:managedZoneRef:
              '.': {}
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
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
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
      name: www
      namespace: shop
      resourceVersion: '427978'
      uid: dad41d5d-bf33-48a8-a5e3-c7514f100411
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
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
- name: git-pins-the-three-annotations
  expect: in-sync
  desired:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      name: www
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: merge
      labels:
        app.kubernetes.io/name: storefront
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
      ttl: 300
      type: A
  live:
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/management-conflict-prevention-policy: {}
              f:cnrm.cloud.google.com/project-id: {}
              f:cnrm.cloud.google.com/state-into-spec: {}
            f:labels:
              '.': {}
              f:app.kubernetes.io/name: {}
          f:spec:
            '.': {}
            f:managedZoneRef:
              '.': {}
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
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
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
      name: www
      namespace: shop
      resourceVersion: '432963'
      uid: 2d13422d-b41c-49bf-af0d-cfc2b104a7f6
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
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
- name: rrdatas-refs-and-state-into-spec-absent
  expect: in-sync
  desired:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      name: www
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
        cnrm.cloud.google.com/state-into-spec: absent
      labels:
        app.kubernetes.io/name: storefront
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      ttl: 300
      type: A
      rrdatasRefs:
      - external: '192.0.2.10'
      - external: '192.0.2.11'
  live:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: absent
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/state-into-spec: {}
            f:labels:
              '.': {}
              f:app.kubernetes.io/name: {}
          f:spec:
            '.': {}
            f:managedZoneRef:
              '.': {}
              f:external: {}
            f:name: {}
            f:rrdatasRefs: {}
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
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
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
      name: www
      namespace: shop
      resourceVersion: '432963'
      uid: 2d13422d-b41c-49bf-af0d-cfc2b104a7f6
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatasRefs:
      - external: '192.0.2.10'
      - external: '192.0.2.11'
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
- name: git-pins-another-project
  expect: drift
  where:
  - /metadata/annotations/cnrm.cloud.google.com~1project-id
  desired:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      name: www
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/project-id: example-project-prod
        cnrm.cloud.google.com/state-into-spec: merge
      labels:
        app.kubernetes.io/name: storefront
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
      ttl: 300
      type: A
  live:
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
            f:labels:
              '.': {}
              f:app.kubernetes.io/name: {}
          f:spec:
            '.': {}
            f:managedZoneRef:
              '.': {}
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
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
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
      name: www
      namespace: shop
      resourceVersion: '432963'
      uid: 2d13422d-b41c-49bf-af0d-cfc2b104a7f6
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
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
- name: git-absent-live-merge
  expect: drift
  where:
  - /metadata/annotations/cnrm.cloud.google.com~1state-into-spec
  desired:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      name: www
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
        cnrm.cloud.google.com/state-into-spec: absent
      labels:
        app.kubernetes.io/name: storefront
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
      ttl: 300
      type: A
  live:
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
            f:labels:
              '.': {}
              f:app.kubernetes.io/name: {}
          f:spec:
            '.': {}
            f:managedZoneRef:
              '.': {}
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
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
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
      name: www
      namespace: shop
      resourceVersion: '432963'
      uid: 2d13422d-b41c-49bf-af0d-cfc2b104a7f6
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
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
- name: address-edited-in-cluster
  expect: drift
  where:
  - /spec/rrdatas
  desired:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      name: www
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
      labels:
        app.kubernetes.io/name: storefront
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '192.0.2.11'
      ttl: 300
      type: A
  live:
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
      generation: 2
      labels:
        app.kubernetes.io/name: storefront
      managedFields:
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
            f:labels:
              '.': {}
              f:app.kubernetes.io/name: {}
          f:spec:
            '.': {}
            f:managedZoneRef:
              '.': {}
              f:external: {}
            f:name: {}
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
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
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
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:rrdatas: {}
        manager: kubectl-edit
        operation: Update
        time: '2025-03-04T09:13:00Z'
      name: www
      namespace: shop
      resourceVersion: '432994'
      uid: 2d13422d-b41c-49bf-af0d-cfc2b104a7f6
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatas:
      - '192.0.2.10'
      - '198.51.100.66'
      ttl: 300
      type: A
    status:
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: The resource is up to date
        reason: UpToDate
        status: 'True'
        type: Ready
      observedGeneration: 2
- name: rrdatas-ref-dropped-in-git
  expect: drift
  where:
  - /spec/rrdatasRefs
  desired:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      name: www
      namespace: shop
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
        cnrm.cloud.google.com/state-into-spec: absent
      labels:
        app.kubernetes.io/name: storefront
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      ttl: 300
      type: A
      rrdatasRefs:
      - external: '192.0.2.10'
  live:
    apiVersion: dns.cnrm.cloud.google.com/v1beta1
    kind: DNSRecordSet
    metadata:
      annotations:
        argocd.argoproj.io/sync-options: Replace=true
        cnrm.cloud.google.com/management-conflict-prevention-policy: none
        cnrm.cloud.google.com/project-id: example-project
        cnrm.cloud.google.com/state-into-spec: absent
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
              '.': {}
              f:argocd.argoproj.io/sync-options: {}
              f:cnrm.cloud.google.com/state-into-spec: {}
            f:labels:
              '.': {}
              f:app.kubernetes.io/name: {}
          f:spec:
            '.': {}
            f:managedZoneRef:
              '.': {}
              f:external: {}
            f:name: {}
            f:rrdatasRefs: {}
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
              '.': {}
              v:"cnrm.cloud.google.com/deletion-defender": {}
              v:"cnrm.cloud.google.com/finalizer": {}
        manager: cnrm-controller-manager
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: dns.cnrm.cloud.google.com/v1beta1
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
      name: www
      namespace: shop
      resourceVersion: '432963'
      uid: 2d13422d-b41c-49bf-af0d-cfc2b104a7f6
    spec:
      managedZoneRef:
        external: example-com
      name: www.example.com.
      rrdatasRefs:
      - external: '192.0.2.10'
      - external: '192.0.2.11'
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
