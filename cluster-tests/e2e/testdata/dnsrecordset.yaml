apiVersion: dns.cnrm.cloud.google.com/v1beta1
kind: DNSRecordSet
metadata:
  name: www
  annotations:
    argocd.argoproj.io/sync-options: Replace=true
  labels: {team: storefront}
spec:
  managedZoneRef: {external: example-com}
  name: www.example.com.
  type: A
  ttl: 300
  rrdatas: [192.0.2.10]
