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
          .: {}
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
        .: {}
        f:ackResourceMetadata:
          .: {}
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
