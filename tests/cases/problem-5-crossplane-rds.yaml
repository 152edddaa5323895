about: AWS fills in settings that the DBInstance left out and the provider copies them into spec.forProvider, after
  which they look like changes. They are not drift, unless git states another value or a person overwrote the late-initialised
  one.
labels: model-labelled
cases:
- name: late-initialised-backup-target-monitoring-network
  expect: in-sync
  desired:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      name: orders
    spec:
      forProvider:
        region: eu-west-1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        allocatedStorage: 20
        masterUsername: dbadmin
        masterUserPasswordSecretRef:
          name: db-login
          namespace: shop
          key: password
      providerConfigRef:
        name: default
  live:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      annotations:
        crossplane.io/external-create-pending: '2025-03-04T09:10:02Z'
        crossplane.io/external-create-succeeded: '2025-03-04T09:10:04Z'
        crossplane.io/external-name: orders
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"rds.aws.crossplane.io/v1alpha1","kind":"DBInstance","metadata":{"annotations":{},"name":"orders"},"spec":{"forProvider":{"allocatedStorage":20,"dbInstanceClass":"db.t3.medium","engine":"postgres","engineVersion":"15.4","masterUserPasswordSecretRef":{"key":"password","name":"db-login","namespace":"shop"},"masterUsername":"dbadmin","region":"eu-west-1"},"providerConfigRef":{"name":"default"}}}
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizer.managedresource.crossplane.io
      generation: 2
      managedFields:
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
          f:spec:
            '.': {}
            f:deletionPolicy: {}
            f:forProvider:
              '.': {}
              f:allocatedStorage: {}
              f:dbInstanceClass: {}
              f:engine: {}
              f:engineVersion: {}
              f:masterUserPasswordSecretRef:
                '.': {}
                f:key: {}
                f:name: {}
                f:namespace: {}
              f:masterUsername: {}
              f:region: {}
            f:managementPolicies: {}
            f:providerConfigRef:
              '.': {}
              f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:crossplane.io/external-create-pending: {}
              f:crossplane.io/external-create-succeeded: {}
              f:crossplane.io/external-name: {}
            f:finalizers:
              '.': {}
              v:"finalizer.managedresource.crossplane.io": {}
          f:spec:
            f:forProvider:
              f:autoMinorVersionUpgrade: {}
              f:availabilityZone: {}
              f:backupRetentionPeriod: {}
              f:backupTarget: {}
              f:caCertificateIdentifier: {}
              f:licenseModel: {}
              f:monitoringInterval: {}
              f:multiAZ: {}
              f:networkType: {}
              f:port: {}
              f:preferredBackupWindow: {}
              f:preferredMaintenanceWindow: {}
              f:publiclyAccessible: {}
              f:storageType: {}
        manager: crossplane-aws-provider
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:atProvider:
              '.': {}
              f:dbInstanceARN: {}
              f:dbInstanceIdentifier: {}
              f:dbInstanceStatus: {}
              f:dbiResourceID: {}
              f:endpoint:
                '.': {}
                f:address: {}
                f:port: {}
            f:conditions:
              '.': {}
              k:{"type":"Ready"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"Synced"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        manager: crossplane-aws-provider
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders
      resourceVersion: '634357'
      uid: 9ba70321-2ff8-43fb-899a-1941c3c449b3
    spec:
      deletionPolicy: Delete
      forProvider:
        allocatedStorage: 20
        autoMinorVersionUpgrade: true
        availabilityZone: eu-west-1b
        backupRetentionPeriod: 1
        backupTarget: region
        caCertificateIdentifier: rds-ca-rsa2048-g1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        licenseModel: postgresql-license
        masterUserPasswordSecretRef:
          key: password
          name: db-login
          namespace: shop
        masterUsername: dbadmin
        monitoringInterval: 0
        multiAZ: false
        networkType: IPV4
        port: 5432
        preferredBackupWindow: '02:10-02:40'
        preferredMaintenanceWindow: sun:03:00-sun:03:30
        publiclyAccessible: false
        region: eu-west-1
        storageType: gp2
      managementPolicies:
      - '*'
      providerConfigRef:
        name: default
    status:
      atProvider:
        dbInstanceARN: arn:aws:rds:eu-west-1:111122223333:db:orders
        dbInstanceIdentifier: orders
        dbInstanceStatus: available
        dbiResourceID: db-EXAMPLE0000000000000000001
        endpoint:
          address: orders.c0example000.eu-west-1.rds.amazonaws.com
          port: 5432
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: Available
        status: 'True'
        type: Ready
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: ReconcileSuccess
        status: 'True'
        type: Synced
- name: oracle-nchar-character-set
  expect: in-sync
  desired:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      name: ledger
    spec:
      forProvider:
        region: eu-west-1
        dbInstanceClass: db.m5.large
        engine: oracle-se2
        licenseModel: license-included
        allocatedStorage: 100
        masterUsername: dbadmin
        masterUserPasswordSecretRef:
          name: db-login
          namespace: shop
          key: password
      providerConfigRef:
        name: default
  live:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      annotations:
        crossplane.io/external-create-pending: '2025-03-04T09:10:02Z'
        crossplane.io/external-create-succeeded: '2025-03-04T09:10:04Z'
        crossplane.io/external-name: ledger
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizer.managedresource.crossplane.io
      generation: 2
      managedFields:
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:forProvider:
              f:allocatedStorage: {}
              f:dbInstanceClass: {}
              f:engine: {}
              f:licenseModel: {}
              f:masterUserPasswordSecretRef:
                f:key: {}
                f:name: {}
                f:namespace: {}
              f:masterUsername: {}
              f:region: {}
            f:providerConfigRef:
              f:name: {}
        manager: argocd-controller
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:crossplane.io/external-create-pending: {}
              f:crossplane.io/external-create-succeeded: {}
              f:crossplane.io/external-name: {}
            f:finalizers:
              '.': {}
              v:"finalizer.managedresource.crossplane.io": {}
          f:spec:
            f:forProvider:
              f:backupTarget: {}
              f:characterSetName: {}
              f:monitoringInterval: {}
              f:ncharCharacterSetName: {}
              f:networkType: {}
        manager: crossplane-aws-provider
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:atProvider:
              '.': {}
              f:dbInstanceARN: {}
              f:dbInstanceIdentifier: {}
              f:dbInstanceStatus: {}
              f:dbiResourceID: {}
              f:endpoint:
                '.': {}
                f:address: {}
                f:port: {}
            f:conditions:
              '.': {}
              k:{"type":"Ready"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"Synced"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        manager: crossplane-aws-provider
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: ledger
      resourceVersion: '466861'
      uid: 3a248699-755a-4e38-b791-97a7b8483689
    spec:
      deletionPolicy: Delete
      forProvider:
        allocatedStorage: 100
        backupTarget: region
        characterSetName: AL32UTF8
        dbInstanceClass: db.m5.large
        engine: oracle-se2
        licenseModel: license-included
        masterUserPasswordSecretRef:
          key: password
          name: db-login
          namespace: shop
        masterUsername: dbadmin
        monitoringInterval: 0
        ncharCharacterSetName: AL16UTF16
        networkType: IPV4
        region: eu-west-1
      managementPolicies:
      - '*'
      providerConfigRef:
        name: default
    status:
      atProvider:
        dbInstanceARN: arn:aws:rds:eu-west-1:111122223333:db:ledger
        dbInstanceIdentifier: ledger
        dbInstanceStatus: available
        dbiResourceID: db-EXAMPLE0000000000000000001
        endpoint:
          address: ledger.c0example000.eu-west-1.rds.amazonaws.com
          port: 1521
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: Available
        status: 'True'
        type: Ready
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: ReconcileSuccess
        status: 'True'
        type: Synced
- name: aurora-cluster-member
  expect: in-sync
  desired:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      name: catalog-1
    spec:
      forProvider:
        region: eu-west-1
        dbInstanceClass: db.r6g.large
        engine: aurora-postgresql
        dbClusterIdentifier: catalog
      providerConfigRef:
        name: default
  live:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      annotations:
        crossplane.io/external-create-pending: '2025-03-04T09:10:02Z'
        crossplane.io/external-create-succeeded: '2025-03-04T09:10:04Z'
        crossplane.io/external-name: catalog-1
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizer.managedresource.crossplane.io
      generation: 2
      managedFields:
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:forProvider:
              f:dbClusterIdentifier: {}
              f:dbInstanceClass: {}
              f:engine: {}
              f:region: {}
            f:providerConfigRef:
              f:name: {}
        manager: argocd-controller
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:crossplane.io/external-create-pending: {}
              f:crossplane.io/external-create-succeeded: {}
              f:crossplane.io/external-name: {}
            f:finalizers:
              '.': {}
              v:"finalizer.managedresource.crossplane.io": {}
          f:spec:
            f:forProvider:
              f:allocatedStorage: {}
              f:backupRetentionPeriod: {}
              f:copyTagsToSnapshot: {}
              f:deletionProtection: {}
              f:storageEncrypted: {}
              f:storageType: {}
        manager: crossplane-aws-provider
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:atProvider:
              '.': {}
              f:dbInstanceARN: {}
              f:dbInstanceIdentifier: {}
              f:dbInstanceStatus: {}
              f:dbiResourceID: {}
              f:endpoint:
                '.': {}
                f:address: {}
                f:port: {}
            f:conditions:
              '.': {}
              k:{"type":"Ready"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"Synced"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        manager: crossplane-aws-provider
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: catalog-1
      resourceVersion: '604447'
      uid: 2e9624f0-d609-4f7f-af45-72d9eee17cb3
    spec:
      deletionPolicy: Delete
      forProvider:
        allocatedStorage: 1
        backupRetentionPeriod: 1
        copyTagsToSnapshot: false
        dbClusterIdentifier: catalog
        dbInstanceClass: db.r6g.large
        deletionProtection: false
        engine: aurora-postgresql
        region: eu-west-1
        storageEncrypted: false
        storageType: aurora
      managementPolicies:
      - '*'
      providerConfigRef:
        name: default
    status:
      atProvider:
        dbInstanceARN: arn:aws:rds:eu-west-1:111122223333:db:catalog-1
        dbInstanceIdentifier: catalog-1
        dbInstanceStatus: available
        dbiResourceID: db-EXAMPLE0000000000000000001
        endpoint:
          address: catalog-1.c0example000.eu-west-1.rds.amazonaws.com
          port: 5432
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: Available
        status: 'True'
        type: Ready
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: ReconcileSuccess
        status: 'True'
        type: Synced
- name: rendered-by-a-composition
  expect: in-sync
  desired:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      name: orders-x7k2p
      labels:
        crossplane.io/composite: orders
      annotations:
        crossplane.io/composition-resource-name: instance
    spec:
      forProvider:
        region: eu-west-1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        allocatedStorage: 20
        masterUsername: dbadmin
        masterUserPasswordSecretRef:
          name: db-login
          namespace: shop
          key: password
      providerConfigRef:
        name: default
  live:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      annotations:
        crossplane.io/composition-resource-name: instance
        crossplane.io/external-create-pending: '2025-03-04T09:10:02Z'
        crossplane.io/external-create-succeeded: '2025-03-04T09:10:04Z'
        crossplane.io/external-name: orders-x7k2p
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizer.managedresource.crossplane.io
      generation: 2
      labels:
        crossplane.io/composite: orders
      managedFields:
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:crossplane.io/composition-resource-name: {}
            f:labels:
              '.': {}
              f:crossplane.io/composite: {}
            f:ownerReferences:
              '.': {}
              k:{"uid":"5b0c6f0e-3c1d-4b7a-9e55-0d1f2a3b4c5d"}: {}
          f:spec:
            '.': {}
            f:deletionPolicy: {}
            f:forProvider:
              '.': {}
              f:allocatedStorage: {}
              f:dbInstanceClass: {}
              f:engine: {}
              f:engineVersion: {}
              f:masterUserPasswordSecretRef:
                '.': {}
                f:key: {}
                f:name: {}
                f:namespace: {}
              f:masterUsername: {}
              f:region: {}
            f:managementPolicies: {}
            f:providerConfigRef:
              '.': {}
              f:name: {}
        manager: crossplane
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:crossplane.io/external-create-pending: {}
              f:crossplane.io/external-create-succeeded: {}
              f:crossplane.io/external-name: {}
            f:finalizers:
              '.': {}
              v:"finalizer.managedresource.crossplane.io": {}
          f:spec:
            f:forProvider:
              f:autoMinorVersionUpgrade: {}
              f:availabilityZone: {}
              f:backupRetentionPeriod: {}
              f:backupTarget: {}
              f:caCertificateIdentifier: {}
              f:licenseModel: {}
              f:monitoringInterval: {}
              f:multiAZ: {}
              f:networkType: {}
              f:port: {}
              f:preferredBackupWindow: {}
              f:preferredMaintenanceWindow: {}
              f:publiclyAccessible: {}
              f:storageType: {}
        manager: crossplane-aws-provider
        operation: Update
        time: '2025-03-04T09:12:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:atProvider:
              '.': {}
              f:dbInstanceARN: {}
              f:dbInstanceIdentifier: {}
              f:dbInstanceStatus: {}
              f:dbiResourceID: {}
              f:endpoint:
                '.': {}
                f:address: {}
                f:port: {}
            f:conditions:
              '.': {}
              k:{"type":"Ready"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"Synced"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        manager: crossplane-aws-provider
        operation: Update
        subresource: status
        time: '2025-03-04T09:13:00Z'
      name: orders-x7k2p
      ownerReferences:
      - apiVersion: example.com/v1alpha1
        blockOwnerDeletion: true
        controller: true
        kind: XDatabase
        name: orders
        uid: 5b0c6f0e-3c1d-4b7a-9e55-0d1f2a3b4c5d
      resourceVersion: '473871'
      uid: 9305749b-743f-41a6-8d98-f97effabf96d
    spec:
      deletionPolicy: Delete
      forProvider:
        allocatedStorage: 20
        autoMinorVersionUpgrade: true
        availabilityZone: eu-west-1b
        backupRetentionPeriod: 1
        backupTarget: region
        caCertificateIdentifier: rds-ca-rsa2048-g1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        licenseModel: postgresql-license
        masterUserPasswordSecretRef:
          key: password
          name: db-login
          namespace: shop
        masterUsername: dbadmin
        monitoringInterval: 0
        multiAZ: false
        networkType: IPV4
        port: 5432
        preferredBackupWindow: '02:10-02:40'
        preferredMaintenanceWindow: sun:03:00-sun:03:30
        publiclyAccessible: false
        region: eu-west-1
        storageType: gp2
      managementPolicies:
      - '*'
      providerConfigRef:
        name: default
    status:
      atProvider:
        dbInstanceARN: arn:aws:rds:eu-west-1:111122223333:db:orders-x7k2p
        dbInstanceIdentifier: orders-x7k2p
        dbInstanceStatus: available
        dbiResourceID: db-EXAMPLE0000000000000000001
        endpoint:
          address: orders-x7k2p.c0example000.eu-west-1.rds.amazonaws.com
          port: 5432
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: Available
        status: 'True'
        type: Ready
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: ReconcileSuccess
        status: 'True'
        type: Synced
- name: late-initialised-fields-deleted-by-hand
  expect: in-sync
  desired:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      name: orders
    spec:
      forProvider:
        region: eu-west-1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        allocatedStorage: 20
        masterUsername: dbadmin
        masterUserPasswordSecretRef:
          name: db-login
          namespace: shop
          key: password
      providerConfigRef:
        name: default
  live:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      annotations:
        crossplane.io/external-create-pending: '2025-03-04T09:10:02Z'
        crossplane.io/external-create-succeeded: '2025-03-04T09:10:04Z'
        crossplane.io/external-name: orders
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"rds.aws.crossplane.io/v1alpha1","kind":"DBInstance","metadata":{"annotations":{},"name":"orders"},"spec":{"forProvider":{"allocatedStorage":20,"dbInstanceClass":"db.t3.medium","engine":"postgres","engineVersion":"15.4","masterUserPasswordSecretRef":{"key":"password","name":"db-login","namespace":"shop"},"masterUsername":"dbadmin","region":"eu-west-1"},"providerConfigRef":{"name":"default"}}}
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizer.managedresource.crossplane.io
      generation: 3
      managedFields:
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
          f:spec:
            '.': {}
            f:deletionPolicy: {}
            f:forProvider:
              '.': {}
              f:allocatedStorage: {}
              f:dbInstanceClass: {}
              f:engine: {}
              f:engineVersion: {}
              f:masterUserPasswordSecretRef:
                '.': {}
                f:key: {}
                f:name: {}
                f:namespace: {}
              f:masterUsername: {}
              f:region: {}
            f:managementPolicies: {}
            f:providerConfigRef:
              '.': {}
              f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:crossplane.io/external-create-pending: {}
              f:crossplane.io/external-create-succeeded: {}
              f:crossplane.io/external-name: {}
            f:finalizers:
              '.': {}
              v:"finalizer.managedresource.crossplane.io": {}
          f:spec:
            f:forProvider:
              f:autoMinorVersionUpgrade: {}
              f:availabilityZone: {}
              f:backupRetentionPeriod: {}
              f:caCertificateIdentifier: {}
              f:licenseModel: {}
              f:multiAZ: {}
              f:port: {}
              f:preferredBackupWindow: {}
              f:preferredMaintenanceWindow: {}
              f:publiclyAccessible: {}
              f:storageType: {}
        manager: crossplane-aws-provider
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:atProvider:
              '.': {}
              f:dbInstanceARN: {}
              f:dbInstanceIdentifier: {}
              f:dbInstanceStatus: {}
              f:dbiResourceID: {}
              f:endpoint:
                '.': {}
                f:address: {}
                f:port: {}
            f:conditions:
              '.': {}
              k:{"type":"Ready"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"Synced"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        manager: crossplane-aws-provider
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders
      resourceVersion: '634388'
      uid: 9ba70321-2ff8-43fb-899a-1941c3c449b3
    spec:
      deletionPolicy: Delete
      forProvider:
        allocatedStorage: 20
        autoMinorVersionUpgrade: true
        availabilityZone: eu-west-1b
        backupRetentionPeriod: 1
        caCertificateIdentifier: rds-ca-rsa2048-g1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        licenseModel: postgresql-license
        masterUserPasswordSecretRef:
          key: password
          name: db-login
          namespace: shop
        masterUsername: dbadmin
        multiAZ: false
        port: 5432
        preferredBackupWindow: '02:10-02:40'
        preferredMaintenanceWindow: sun:03:00-sun:03:30
        publiclyAccessible: false
        region: eu-west-1
        storageType: gp2
      managementPolicies:
      - '*'
      providerConfigRef:
        name: default
    status:
      atProvider:
        dbInstanceARN: arn:aws:rds:eu-west-1:111122223333:db:orders
        dbInstanceIdentifier: orders
        dbInstanceStatus: available
        dbiResourceID: db-EXAMPLE0000000000000000001
        endpoint:
          address: orders.c0example000.eu-west-1.rds.amazonaws.com
          port: 5432
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: Available
        status: 'True'
        type: Ready
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: ReconcileSuccess
        status: 'True'
        type: Synced
- name: git-now-asks-for-dual-stack
  expect: drift
  where:
  - /spec/forProvider/networkType
  desired:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      name: orders
    spec:
      forProvider:
        region: eu-west-1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        allocatedStorage: 20
        masterUsername: dbadmin
        masterUserPasswordSecretRef:
          name: db-login
          namespace: shop
          key: password
        networkType: DUAL
      providerConfigRef:
        name: default
  live:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      annotations:
        crossplane.io/external-create-pending: '2025-03-04T09:10:02Z'
        crossplane.io/external-create-succeeded: '2025-03-04T09:10:04Z'
        crossplane.io/external-name: orders
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"rds.aws.crossplane.io/v1alpha1","kind":"DBInstance","metadata":{"annotations":{},"name":"orders"},"spec":{"forProvider":{"allocatedStorage":20,"dbInstanceClass":"db.t3.medium","engine":"postgres","engineVersion":"15.4","masterUserPasswordSecretRef":{"key":"password","name":"db-login","namespace":"shop"},"masterUsername":"dbadmin","region":"eu-west-1"},"providerConfigRef":{"name":"default"}}}
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizer.managedresource.crossplane.io
      generation: 2
      managedFields:
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
          f:spec:
            '.': {}
            f:deletionPolicy: {}
            f:forProvider:
              '.': {}
              f:allocatedStorage: {}
              f:dbInstanceClass: {}
              f:engine: {}
              f:engineVersion: {}
              f:masterUserPasswordSecretRef:
                '.': {}
                f:key: {}
                f:name: {}
                f:namespace: {}
              f:masterUsername: {}
              f:region: {}
            f:managementPolicies: {}
            f:providerConfigRef:
              '.': {}
              f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:crossplane.io/external-create-pending: {}
              f:crossplane.io/external-create-succeeded: {}
              f:crossplane.io/external-name: {}
            f:finalizers:
              '.': {}
              v:"finalizer.managedresource.crossplane.io": {}
          f:spec:
            f:forProvider:
              f:autoMinorVersionUpgrade: {}
              f:availabilityZone: {}
              f:backupRetentionPeriod: {}
              f:backupTarget: {}
              f:caCertificateIdentifier: {}
              f:licenseModel: {}
              f:monitoringInterval: {}
              f:multiAZ: {}
              f:networkType: {}
              f:port: {}
              f:preferredBackupWindow: {}
              f:preferredMaintenanceWindow: {}
              f:publiclyAccessible: {}
              f:storageType: {}
        manager: crossplane-aws-provider
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:atProvider:
              '.': {}
              f:dbInstanceARN: {}
              f:dbInstanceIdentifier: {}
              f:dbInstanceStatus: {}
              f:dbiResourceID: {}
              f:endpoint:
                '.': {}
                f:address: {}
                f:port: {}
            f:conditions:
              '.': {}
              k:{"type":"Ready"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"Synced"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        manager: crossplane-aws-provider
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: orders
      resourceVersion: '634357'
      uid: 9ba70321-2ff8-43fb-899a-1941c3c449b3
    spec:
      deletionPolicy: Delete
      forProvider:
        allocatedStorage: 20
        autoMinorVersionUpgrade: true
        availabilityZone: eu-west-1b
        backupRetentionPeriod: 1
        backupTarget: region
        caCertificateIdentifier: rds-ca-rsa2048-g1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        licenseModel: postgresql-license
        masterUserPasswordSecretRef:
          key: password
          name: db-login
          namespace: shop
        masterUsername: dbadmin
        monitoringInterval: 0
        multiAZ: false
        networkType: IPV4
        port: 5432
        preferredBackupWindow: '02:10-02:40'
        preferredMaintenanceWindow: sun:03:00-sun:03:30
        publiclyAccessible: false
        region: eu-west-1
        storageType: gp2
      managementPolicies:
      - '*'
      providerConfigRef:
        name: default
    status:
      atProvider:
        dbInstanceARN: arn:aws:rds:eu-west-1:111122223333:db:orders
        dbInstanceIdentifier: orders
        dbInstanceStatus: available
        dbiResourceID: db-EXAMPLE0000000000000000001
        endpoint:
          address: orders.c0example000.eu-west-1.rds.amazonaws.com
          port: 5432
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: Available
        status: 'True'
        type: Ready
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: ReconcileSuccess
        status: 'True'
        type: Synced
- name: git-now-asks-for-deletion-protection
  expect: drift
  where:
  - /spec/forProvider/deletionProtection
  desired:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      name: catalog-1
    spec:
      forProvider:
        region: eu-west-1
        dbInstanceClass: db.r6g.large
        engine: aurora-postgresql
        dbClusterIdentifier: catalog
        deletionProtection: true
      providerConfigRef:
        name: default
  live:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      annotations:
        crossplane.io/external-create-pending: '2025-03-04T09:10:02Z'
        crossplane.io/external-create-succeeded: '2025-03-04T09:10:04Z'
        crossplane.io/external-name: catalog-1
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizer.managedresource.crossplane.io
      generation: 2
      managedFields:
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:forProvider:
              f:dbClusterIdentifier: {}
              f:dbInstanceClass: {}
              f:engine: {}
              f:region: {}
            f:providerConfigRef:
              f:name: {}
        manager: argocd-controller
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:crossplane.io/external-create-pending: {}
              f:crossplane.io/external-create-succeeded: {}
              f:crossplane.io/external-name: {}
            f:finalizers:
              '.': {}
              v:"finalizer.managedresource.crossplane.io": {}
          f:spec:
            f:forProvider:
              f:allocatedStorage: {}
              f:backupRetentionPeriod: {}
              f:copyTagsToSnapshot: {}
              f:deletionProtection: {}
              f:storageEncrypted: {}
              f:storageType: {}
        manager: crossplane-aws-provider
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:atProvider:
              '.': {}
              f:dbInstanceARN: {}
              f:dbInstanceIdentifier: {}
              f:dbInstanceStatus: {}
              f:dbiResourceID: {}
              f:endpoint:
                '.': {}
                f:address: {}
                f:port: {}
            f:conditions:
              '.': {}
              k:{"type":"Ready"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"Synced"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        manager: crossplane-aws-provider
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: catalog-1
      resourceVersion: '604447'
      uid: 2e9624f0-d609-4f7f-af45-72d9eee17cb3
    spec:
      deletionPolicy: Delete
      forProvider:
        allocatedStorage: 1
        backupRetentionPeriod: 1
        copyTagsToSnapshot: false
        dbClusterIdentifier: catalog
        dbInstanceClass: db.r6g.large
        deletionProtection: false
        engine: aurora-postgresql
        region: eu-west-1
        storageEncrypted: false
        storageType: aurora
      managementPolicies:
      - '*'
      providerConfigRef:
        name: default
    status:
      atProvider:
        dbInstanceARN: arn:aws:rds:eu-west-1:111122223333:db:catalog-1
        dbInstanceIdentifier: catalog-1
        dbInstanceStatus: available
        dbiResourceID: db-EXAMPLE0000000000000000001
        endpoint:
          address: catalog-1.c0example000.eu-west-1.rds.amazonaws.com
          port: 5432
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: Available
        status: 'True'
        type: Ready
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: ReconcileSuccess
        status: 'True'
        type: Synced
- name: late-initialised-field-flipped-by-hand
  expect: drift
  where:
  - /spec/forProvider/publiclyAccessible
  desired:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      name: orders
    spec:
      forProvider:
        region: eu-west-1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        allocatedStorage: 20
        masterUsername: dbadmin
        masterUserPasswordSecretRef:
          name: db-login
          namespace: shop
          key: password
      providerConfigRef:
        name: default
  live:
    apiVersion: rds.aws.crossplane.io/v1alpha1
    kind: DBInstance
    metadata:
      annotations:
        crossplane.io/external-create-pending: '2025-03-04T09:10:02Z'
        crossplane.io/external-create-succeeded: '2025-03-04T09:10:04Z'
        crossplane.io/external-name: orders
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"rds.aws.crossplane.io/v1alpha1","kind":"DBInstance","metadata":{"annotations":{},"name":"orders"},"spec":{"forProvider":{"allocatedStorage":20,"dbInstanceClass":"db.t3.medium","engine":"postgres","engineVersion":"15.4","masterUserPasswordSecretRef":{"key":"password","name":"db-login","namespace":"shop"},"masterUsername":"dbadmin","region":"eu-west-1"},"providerConfigRef":{"name":"default"}}}
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizer.managedresource.crossplane.io
      generation: 3
      managedFields:
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
          f:spec:
            '.': {}
            f:deletionPolicy: {}
            f:forProvider:
              '.': {}
              f:allocatedStorage: {}
              f:dbInstanceClass: {}
              f:engine: {}
              f:engineVersion: {}
              f:masterUserPasswordSecretRef:
                '.': {}
                f:key: {}
                f:name: {}
                f:namespace: {}
              f:masterUsername: {}
              f:region: {}
            f:managementPolicies: {}
            f:providerConfigRef:
              '.': {}
              f:name: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:crossplane.io/external-create-pending: {}
              f:crossplane.io/external-create-succeeded: {}
              f:crossplane.io/external-name: {}
            f:finalizers:
              '.': {}
              v:"finalizer.managedresource.crossplane.io": {}
          f:spec:
            f:forProvider:
              f:autoMinorVersionUpgrade: {}
              f:availabilityZone: {}
              f:backupRetentionPeriod: {}
              f:backupTarget: {}
              f:caCertificateIdentifier: {}
              f:licenseModel: {}
              f:monitoringInterval: {}
              f:multiAZ: {}
              f:networkType: {}
              f:port: {}
              f:preferredBackupWindow: {}
              f:preferredMaintenanceWindow: {}
              f:storageType: {}
        manager: crossplane-aws-provider
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:atProvider:
              '.': {}
              f:dbInstanceARN: {}
              f:dbInstanceIdentifier: {}
              f:dbInstanceStatus: {}
              f:dbiResourceID: {}
              f:endpoint:
                '.': {}
                f:address: {}
                f:port: {}
            f:conditions:
              '.': {}
              k:{"type":"Ready"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
              k:{"type":"Synced"}:
                '.': {}
                f:lastTransitionTime: {}
                f:reason: {}
                f:status: {}
                f:type: {}
        manager: crossplane-aws-provider
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      - apiVersion: rds.aws.crossplane.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:forProvider:
              f:publiclyAccessible: {}
        manager: kubectl-edit
        operation: Update
        time: '2025-03-04T09:13:00Z'
      name: orders
      resourceVersion: '634388'
      uid: 9ba70321-2ff8-43fb-899a-1941c3c449b3
    spec:
      deletionPolicy: Delete
      forProvider:
        allocatedStorage: 20
        autoMinorVersionUpgrade: true
        availabilityZone: eu-west-1b
        backupRetentionPeriod: 1
        backupTarget: region
        caCertificateIdentifier: rds-ca-rsa2048-g1
        dbInstanceClass: db.t3.medium
        engine: postgres
        engineVersion: '15.4'
        licenseModel: postgresql-license
        masterUserPasswordSecretRef:
          key: password
          name: db-login
          namespace: shop
        masterUsername: dbadmin
        monitoringInterval: 0
        multiAZ: false
        networkType: IPV4
        port: 5432
        preferredBackupWindow: '02:10-02:40'
        preferredMaintenanceWindow: sun:03:00-sun:03:30
        publiclyAccessible: true
        region: eu-west-1
        storageType: gp2
      managementPolicies:
      - '*'
      providerConfigRef:
        name: default
    status:
      atProvider:
        dbInstanceARN: arn:aws:rds:eu-west-1:111122223333:db:orders
        dbInstanceIdentifier: orders
        dbInstanceStatus: available
        dbiResourceID: db-EXAMPLE0000000000000000001
        endpoint:
          address: orders.c0example000.eu-west-1.rds.amazonaws.com
          port: 5432
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: Available
        status: 'True'
        type: Ready
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        reason: ReconcileSuccess
        status: 'True'
        type: Synced
