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
