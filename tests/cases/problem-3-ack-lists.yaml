about: The ACK EC2 controller writes entries, routes and tags back in the order AWS returns them and so comes to
  own those lists. Order means nothing here (ruleNumber decides precedence), but ignoring the lists would hide every
  later change to them.
labels: model-labelled
cases:
- name: acl-entries-and-tags-reordered
  expect: in-sync
  desired:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      name: edge
      namespace: shop
    spec:
      vpcID: vpc-0a1b2c3d4e5f60001
      entries:
      - ruleNumber: 100
        egress: false
        ruleAction: deny
        protocol: '6'
        cidrBlock: 203.0.113.0/24
        portRange:
          from: 443
          to: 443
      - ruleNumber: 200
        egress: false
        ruleAction: allow
        protocol: '6'
        cidrBlock: 0.0.0.0/0
        portRange:
          from: 443
          to: 443
      - ruleNumber: 100
        egress: true
        ruleAction: allow
        protocol: '6'
        cidrBlock: 10.20.0.0/16
        portRange:
          from: 5432
          to: 5432
      tags:
      - key: team
        value: payments
      - key: env
        value: prod
      - key: Name
        value: edge
  live:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizers.ec2.services.k8s.aws/NetworkACL
      generation: 2
      managedFields:
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:vpcID: {}
        manager: argocd-controller
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:finalizers:
              '.': {}
              v:"finalizers.ec2.services.k8s.aws/NetworkACL": {}
          f:spec:
            f:entries: {}
            f:tags: {}
        manager: controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:ackResourceMetadata:
              '.': {}
              f:ownerAccountID: {}
              f:region: {}
            f:conditions: {}
            f:id: {}
            f:isDefault: {}
            f:ownerID: {}
        manager: controller
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: edge
      namespace: shop
      resourceVersion: '578525'
      uid: fbcef8e8-50bd-4134-ac53-fab7daa5cfa3
    spec:
      entries:
      - cidrBlock: 10.20.0.0/16
        egress: true
        portRange:
          from: 5432
          to: 5432
        protocol: '6'
        ruleAction: allow
        ruleNumber: 100
      - cidrBlock: 203.0.113.0/24
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: deny
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: allow
        ruleNumber: 200
      tags:
      - key: env
        value: prod
      - key: Name
        value: edge
      - key: team
        value: payments
      vpcID: vpc-0a1b2c3d4e5f60001
    status:
      ackResourceMetadata:
        ownerAccountID: '111122223333'
        region: eu-west-1
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: Resource synced successfully
        reason: ''
        status: 'True'
        type: ACK.ResourceSynced
      id: acl-0a1b2c3d4e5f60002
      isDefault: false
      ownerID: '111122223333'
- name: acl-reordered-with-catch-all-rules-and-system-tags
  expect: in-sync
  desired:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      name: edge
      namespace: shop
    spec:
      vpcID: vpc-0a1b2c3d4e5f60001
      entries:
      - ruleNumber: 100
        egress: false
        ruleAction: deny
        protocol: '6'
        cidrBlock: 203.0.113.0/24
        portRange:
          from: 443
          to: 443
      - ruleNumber: 200
        egress: false
        ruleAction: allow
        protocol: '6'
        cidrBlock: 0.0.0.0/0
        portRange:
          from: 443
          to: 443
      - ruleNumber: 100
        egress: true
        ruleAction: allow
        protocol: '6'
        cidrBlock: 10.20.0.0/16
        portRange:
          from: 5432
          to: 5432
      tags:
      - key: team
        value: payments
      - key: env
        value: prod
      - key: Name
        value: edge
  live:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"ec2.services.k8s.aws/v1alpha1","kind":"NetworkACL","metadata":{"annotations":{},"name":"edge","namespace":"shop"},"spec":{"entries":[{"cidrBlock":"203.0.113.0/24","egress":false,"portRange":{"from":443,"to":443},"protocol":"6","ruleAction":"deny","ruleNumber":100},{"cidrBlock":"0.0.0.0/0","egress":false,"portRange":{"from":443,"to":443},"protocol":"6","ruleAction":"allow","ruleNumber":200},{"cidrBlock":"10.20.0.0/16","egress":true,"portRange":{"from":5432,"to":5432},"protocol":"6","ruleAction":"allow","ruleNumber":100}],"tags":[{"key":"team","value":"payments"},{"key":"env","value":"prod"},{"key":"Name","value":"edge"}],"vpcID":"vpc-0a1b2c3d4e5f60001"}}
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizers.ec2.services.k8s.aws/NetworkACL
      generation: 2
      managedFields:
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
          f:spec:
            '.': {}
            f:vpcID: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:finalizers:
              '.': {}
              v:"finalizers.ec2.services.k8s.aws/NetworkACL": {}
          f:spec:
            f:entries: {}
            f:tags: {}
        manager: controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:ackResourceMetadata:
              '.': {}
              f:ownerAccountID: {}
              f:region: {}
            f:conditions: {}
            f:id: {}
            f:isDefault: {}
            f:ownerID: {}
        manager: controller
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: edge
      namespace: shop
      resourceVersion: '578525'
      uid: fbcef8e8-50bd-4134-ac53-fab7daa5cfa3
    spec:
      entries:
      - cidrBlock: 10.20.0.0/16
        egress: true
        portRange:
          from: 5432
          to: 5432
        protocol: '6'
        ruleAction: allow
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: true
        protocol: '-1'
        ruleAction: deny
        ruleNumber: 32767
      - cidrBlock: 203.0.113.0/24
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: deny
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: allow
        ruleNumber: 200
      - cidrBlock: 0.0.0.0/0
        egress: false
        protocol: '-1'
        ruleAction: deny
        ruleNumber: 32767
      tags:
      - key: services.k8s.aws/namespace
        value: shop
      - key: Name
        value: edge
      - key: team
        value: payments
      - key: services.k8s.aws/controller-version
        value: ec2-1.2.6
      - key: env
        value: prod
      vpcID: vpc-0a1b2c3d4e5f60001
    status:
      ackResourceMetadata:
        ownerAccountID: '111122223333'
        region: eu-west-1
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: Resource synced successfully
        reason: ''
        status: 'True'
        type: ACK.ResourceSynced
      id: acl-0a1b2c3d4e5f60002
      isDefault: false
      ownerID: '111122223333'
- name: route-table-routes-and-tags-reordered
  expect: in-sync
  desired:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: RouteTable
    metadata:
      name: private-a
      namespace: shop
    spec:
      vpcID: vpc-0a1b2c3d4e5f60001
      routes:
      - destinationCIDRBlock: 0.0.0.0/0
        natGatewayID: nat-0a1b2c3d4e5f60003
      - destinationCIDRBlock: 10.30.0.0/16
        transitGatewayID: tgw-0a1b2c3d4e5f60004
      - destinationCIDRBlock: 10.40.0.0/16
        transitGatewayID: tgw-0a1b2c3d4e5f60005
      tags:
      - key: team
        value: payments
      - key: env
        value: prod
      - key: Name
        value: edge
  live:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: RouteTable
    metadata:
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizers.ec2.services.k8s.aws/RouteTable
      generation: 2
      managedFields:
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:vpcID: {}
        manager: argocd-controller
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:finalizers:
              '.': {}
              v:"finalizers.ec2.services.k8s.aws/RouteTable": {}
          f:spec:
            f:routes: {}
            f:tags: {}
        manager: controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:ackResourceMetadata:
              '.': {}
              f:ownerAccountID: {}
              f:region: {}
            f:conditions: {}
            f:ownerID: {}
            f:routeTableID: {}
        manager: controller
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: private-a
      namespace: shop
      resourceVersion: '494777'
      uid: 9666487b-2a92-4fc9-aff7-a4278465a11e
    spec:
      routes:
      - destinationCIDRBlock: 10.30.0.0/16
        transitGatewayID: tgw-0a1b2c3d4e5f60004
      - destinationCIDRBlock: 10.40.0.0/16
        transitGatewayID: tgw-0a1b2c3d4e5f60005
      - destinationCIDRBlock: 0.0.0.0/0
        natGatewayID: nat-0a1b2c3d4e5f60003
      tags:
      - key: Name
        value: edge
      - key: team
        value: payments
      - key: env
        value: prod
      vpcID: vpc-0a1b2c3d4e5f60001
    status:
      ackResourceMetadata:
        ownerAccountID: '111122223333'
        region: eu-west-1
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: Resource synced successfully
        reason: ''
        status: 'True'
        type: ACK.ResourceSynced
      ownerID: '111122223333'
      routeTableID: rtb-0a1b2c3d4e5f60006
- name: acl-rule-numbers-swapped-in-git
  expect: drift
  where:
  - /spec/entries
  desired:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      name: edge
      namespace: shop
    spec:
      vpcID: vpc-0a1b2c3d4e5f60001
      entries:
      - ruleNumber: 200
        egress: false
        ruleAction: deny
        protocol: '6'
        cidrBlock: 203.0.113.0/24
        portRange:
          from: 443
          to: 443
      - ruleNumber: 100
        egress: false
        ruleAction: allow
        protocol: '6'
        cidrBlock: 0.0.0.0/0
        portRange:
          from: 443
          to: 443
      - ruleNumber: 100
        egress: true
        ruleAction: allow
        protocol: '6'
        cidrBlock: 10.20.0.0/16
        portRange:
          from: 5432
          to: 5432
      tags:
      - key: team
        value: payments
      - key: env
        value: prod
      - key: Name
        value: edge
  live:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizers.ec2.services.k8s.aws/NetworkACL
      generation: 2
      managedFields:
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:vpcID: {}
        manager: argocd-controller
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:finalizers:
              '.': {}
              v:"finalizers.ec2.services.k8s.aws/NetworkACL": {}
          f:spec:
            f:entries: {}
            f:tags: {}
        manager: controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:ackResourceMetadata:
              '.': {}
              f:ownerAccountID: {}
              f:region: {}
            f:conditions: {}
            f:id: {}
            f:isDefault: {}
            f:ownerID: {}
        manager: controller
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: edge
      namespace: shop
      resourceVersion: '578525'
      uid: fbcef8e8-50bd-4134-ac53-fab7daa5cfa3
    spec:
      entries:
      - cidrBlock: 10.20.0.0/16
        egress: true
        portRange:
          from: 5432
          to: 5432
        protocol: '6'
        ruleAction: allow
        ruleNumber: 100
      - cidrBlock: 203.0.113.0/24
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: deny
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: allow
        ruleNumber: 200
      tags:
      - key: env
        value: prod
      - key: Name
        value: edge
      - key: team
        value: payments
      vpcID: vpc-0a1b2c3d4e5f60001
    status:
      ackResourceMetadata:
        ownerAccountID: '111122223333'
        region: eu-west-1
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: Resource synced successfully
        reason: ''
        status: 'True'
        type: ACK.ResourceSynced
      id: acl-0a1b2c3d4e5f60002
      isDefault: false
      ownerID: '111122223333'
- name: acl-entry-removed-in-git
  expect: drift
  where:
  - /spec/entries
  desired:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      name: edge
      namespace: shop
    spec:
      vpcID: vpc-0a1b2c3d4e5f60001
      entries:
      - ruleNumber: 100
        egress: false
        ruleAction: deny
        protocol: '6'
        cidrBlock: 203.0.113.0/24
        portRange:
          from: 443
          to: 443
      - ruleNumber: 100
        egress: true
        ruleAction: allow
        protocol: '6'
        cidrBlock: 10.20.0.0/16
        portRange:
          from: 5432
          to: 5432
      tags:
      - key: team
        value: payments
      - key: env
        value: prod
      - key: Name
        value: edge
  live:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"ec2.services.k8s.aws/v1alpha1","kind":"NetworkACL","metadata":{"annotations":{},"name":"edge","namespace":"shop"},"spec":{"entries":[{"cidrBlock":"203.0.113.0/24","egress":false,"portRange":{"from":443,"to":443},"protocol":"6","ruleAction":"deny","ruleNumber":100},{"cidrBlock":"0.0.0.0/0","egress":false,"portRange":{"from":443,"to":443},"protocol":"6","ruleAction":"allow","ruleNumber":200},{"cidrBlock":"10.20.0.0/16","egress":true,"portRange":{"from":5432,"to":5432},"protocol":"6","ruleAction":"allow","ruleNumber":100}],"tags":[{"key":"team","value":"payments"},{"key":"env","value":"prod"},{"key":"Name","value":"edge"}],"vpcID":"vpc-0a1b2c3d4e5f60001"}}
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizers.ec2.services.k8s.aws/NetworkACL
      generation: 2
      managedFields:
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
          f:spec:
            '.': {}
            f:vpcID: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:finalizers:
              '.': {}
              v:"finalizers.ec2.services.k8s.aws/NetworkACL": {}
          f:spec:
            f:entries: {}
            f:tags: {}
        manager: controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:ackResourceMetadata:
              '.': {}
              f:ownerAccountID: {}
              f:region: {}
            f:conditions: {}
            f:id: {}
            f:isDefault: {}
            f:ownerID: {}
        manager: controller
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: edge
      namespace: shop
      resourceVersion: '578525'
      uid: fbcef8e8-50bd-4134-ac53-fab7daa5cfa3
    spec:
      entries:
      - cidrBlock: 10.20.0.0/16
        egress: true
        portRange:
          from: 5432
          to: 5432
        protocol: '6'
        ruleAction: allow
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: true
        protocol: '-1'
        ruleAction: deny
        ruleNumber: 32767
      - cidrBlock: 203.0.113.0/24
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: deny
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: allow
        ruleNumber: 200
      - cidrBlock: 0.0.0.0/0
        egress: false
        protocol: '-1'
        ruleAction: deny
        ruleNumber: 32767
      tags:
      - key: services.k8s.aws/namespace
        value: shop
      - key: Name
        value: edge
      - key: team
        value: payments
      - key: services.k8s.aws/controller-version
        value: ec2-1.2.6
      - key: env
        value: prod
      vpcID: vpc-0a1b2c3d4e5f60001
    status:
      ackResourceMetadata:
        ownerAccountID: '111122223333'
        region: eu-west-1
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: Resource synced successfully
        reason: ''
        status: 'True'
        type: ACK.ResourceSynced
      id: acl-0a1b2c3d4e5f60002
      isDefault: false
      ownerID: '111122223333'
- name: acl-egress-rule-with-same-number-edited
  expect: drift
  where:
  - /spec/entries
  desired:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      name: edge
      namespace: shop
    spec:
      vpcID: vpc-0a1b2c3d4e5f60001
      entries:
      - ruleNumber: 100
        egress: false
        ruleAction: deny
        protocol: '6'
        cidrBlock: 203.0.113.0/24
        portRange:
          from: 443
          to: 443
      - ruleNumber: 200
        egress: false
        ruleAction: allow
        protocol: '6'
        cidrBlock: 0.0.0.0/0
        portRange:
          from: 443
          to: 443
      - ruleNumber: 100
        egress: true
        ruleAction: allow
        protocol: '6'
        cidrBlock: 10.20.0.0/16
        portRange:
          from: 5432
          to: 5432
      tags:
      - key: team
        value: payments
      - key: env
        value: prod
      - key: Name
        value: edge
  live:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizers.ec2.services.k8s.aws/NetworkACL
      generation: 3
      managedFields:
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:vpcID: {}
        manager: argocd-controller
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:finalizers:
              '.': {}
              v:"finalizers.ec2.services.k8s.aws/NetworkACL": {}
          f:spec:
            f:tags: {}
        manager: controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:ackResourceMetadata:
              '.': {}
              f:ownerAccountID: {}
              f:region: {}
            f:conditions: {}
            f:id: {}
            f:isDefault: {}
            f:ownerID: {}
        manager: controller
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:entries: {}
        manager: kubectl-edit
        operation: Update
        time: '2025-03-04T09:13:00Z'
      name: edge
      namespace: shop
      resourceVersion: '578556'
      uid: fbcef8e8-50bd-4134-ac53-fab7daa5cfa3
    spec:
      entries:
      - cidrBlock: 0.0.0.0/0
        egress: true
        portRange:
          from: 5432
          to: 5432
        protocol: '6'
        ruleAction: allow
        ruleNumber: 100
      - cidrBlock: 203.0.113.0/24
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: deny
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: allow
        ruleNumber: 200
      tags:
      - key: env
        value: prod
      - key: Name
        value: edge
      - key: team
        value: payments
      vpcID: vpc-0a1b2c3d4e5f60001
    status:
      ackResourceMetadata:
        ownerAccountID: '111122223333'
        region: eu-west-1
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: Resource synced successfully
        reason: ''
        status: 'True'
        type: ACK.ResourceSynced
      id: acl-0a1b2c3d4e5f60002
      isDefault: false
      ownerID: '111122223333'
- name: acl-tag-value-changed-in-git
  expect: drift
  where:
  - /spec/tags
  desired:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      name: edge
      namespace: shop
    spec:
      vpcID: vpc-0a1b2c3d4e5f60001
      entries:
      - ruleNumber: 100
        egress: false
        ruleAction: deny
        protocol: '6'
        cidrBlock: 203.0.113.0/24
        portRange:
          from: 443
          to: 443
      - ruleNumber: 200
        egress: false
        ruleAction: allow
        protocol: '6'
        cidrBlock: 0.0.0.0/0
        portRange:
          from: 443
          to: 443
      - ruleNumber: 100
        egress: true
        ruleAction: allow
        protocol: '6'
        cidrBlock: 10.20.0.0/16
        portRange:
          from: 5432
          to: 5432
      tags:
      - key: team
        value: payments
      - key: env
        value: staging
      - key: Name
        value: edge
  live:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: NetworkACL
    metadata:
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"ec2.services.k8s.aws/v1alpha1","kind":"NetworkACL","metadata":{"annotations":{},"name":"edge","namespace":"shop"},"spec":{"entries":[{"cidrBlock":"203.0.113.0/24","egress":false,"portRange":{"from":443,"to":443},"protocol":"6","ruleAction":"deny","ruleNumber":100},{"cidrBlock":"0.0.0.0/0","egress":false,"portRange":{"from":443,"to":443},"protocol":"6","ruleAction":"allow","ruleNumber":200},{"cidrBlock":"10.20.0.0/16","egress":true,"portRange":{"from":5432,"to":5432},"protocol":"6","ruleAction":"allow","ruleNumber":100}],"tags":[{"key":"team","value":"payments"},{"key":"env","value":"prod"},{"key":"Name","value":"edge"}],"vpcID":"vpc-0a1b2c3d4e5f60001"}}
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizers.ec2.services.k8s.aws/NetworkACL
      generation: 2
      managedFields:
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:kubectl.kubernetes.io/last-applied-configuration: {}
          f:spec:
            '.': {}
            f:vpcID: {}
        manager: argocd-controller
        operation: Update
        time: '2025-03-04T09:10:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:finalizers:
              '.': {}
              v:"finalizers.ec2.services.k8s.aws/NetworkACL": {}
          f:spec:
            f:entries: {}
            f:tags: {}
        manager: controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:ackResourceMetadata:
              '.': {}
              f:ownerAccountID: {}
              f:region: {}
            f:conditions: {}
            f:id: {}
            f:isDefault: {}
            f:ownerID: {}
        manager: controller
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: edge
      namespace: shop
      resourceVersion: '578525'
      uid: fbcef8e8-50bd-4134-ac53-fab7daa5cfa3
    spec:
      entries:
      - cidrBlock: 10.20.0.0/16
        egress: true
        portRange:
          from: 5432
          to: 5432
        protocol: '6'
        ruleAction: allow
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: true
        protocol: '-1'
        ruleAction: deny
        ruleNumber: 32767
      - cidrBlock: 203.0.113.0/24
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: deny
        ruleNumber: 100
      - cidrBlock: 0.0.0.0/0
        egress: false
        portRange:
          from: 443
          to: 443
        protocol: '6'
        ruleAction: allow
        ruleNumber: 200
      - cidrBlock: 0.0.0.0/0
        egress: false
        protocol: '-1'
        ruleAction: deny
        ruleNumber: 32767
      tags:
      - key: services.k8s.aws/namespace
        value: shop
      - key: Name
        value: edge
      - key: team
        value: payments
      - key: services.k8s.aws/controller-version
        value: ec2-1.2.6
      - key: env
        value: prod
      vpcID: vpc-0a1b2c3d4e5f60001
    status:
      ackResourceMetadata:
        ownerAccountID: '111122223333'
        region: eu-west-1
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: Resource synced successfully
        reason: ''
        status: 'True'
        type: ACK.ResourceSynced
      id: acl-0a1b2c3d4e5f60002
      isDefault: false
      ownerID: '111122223333'
- name: route-targets-swapped-in-git
  expect: drift
  where:
  - /spec/routes
  desired:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: RouteTable
    metadata:
      name: private-a
      namespace: shop
    spec:
      vpcID: vpc-0a1b2c3d4e5f60001
      routes:
      - destinationCIDRBlock: 0.0.0.0/0
        natGatewayID: nat-0a1b2c3d4e5f60003
      - destinationCIDRBlock: 10.30.0.0/16
        transitGatewayID: tgw-0a1b2c3d4e5f60005
      - destinationCIDRBlock: 10.40.0.0/16
        transitGatewayID: tgw-0a1b2c3d4e5f60004
      tags:
      - key: team
        value: payments
      - key: env
        value: prod
      - key: Name
        value: edge
  live:
    apiVersion: ec2.services.k8s.aws/v1alpha1
    kind: RouteTable
    metadata:
      creationTimestamp: '2025-03-04T09:10:00Z'
      finalizers:
      - finalizers.ec2.services.k8s.aws/RouteTable
      generation: 2
      managedFields:
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:vpcID: {}
        manager: argocd-controller
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:finalizers:
              '.': {}
              v:"finalizers.ec2.services.k8s.aws/RouteTable": {}
          f:spec:
            f:routes: {}
            f:tags: {}
        manager: controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: ec2.services.k8s.aws/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:ackResourceMetadata:
              '.': {}
              f:ownerAccountID: {}
              f:region: {}
            f:conditions: {}
            f:ownerID: {}
            f:routeTableID: {}
        manager: controller
        operation: Update
        subresource: status
        time: '2025-03-04T09:12:00Z'
      name: private-a
      namespace: shop
      resourceVersion: '494777'
      uid: 9666487b-2a92-4fc9-aff7-a4278465a11e
    spec:
      routes:
      - destinationCIDRBlock: 10.30.0.0/16
        transitGatewayID: tgw-0a1b2c3d4e5f60004
      - destinationCIDRBlock: 10.40.0.0/16
        transitGatewayID: tgw-0a1b2c3d4e5f60005
      - destinationCIDRBlock: 0.0.0.0/0
        natGatewayID: nat-0a1b2c3d4e5f60003
      tags:
      - key: Name
        value: edge
      - key: team
        value: payments
      - key: env
        value: prod
      vpcID: vpc-0a1b2c3d4e5f60001
    status:
      ackResourceMetadata:
        ownerAccountID: '111122223333'
        region: eu-west-1
      conditions:
      - lastTransitionTime: '2025-03-04T09:12:00Z'
        message: Resource synced successfully
        reason: ''
        status: 'True'
        type: ACK.ResourceSynced
      ownerID: '111122223333'
      routeTableID: rtb-0a1b2c3d4e5f60006
