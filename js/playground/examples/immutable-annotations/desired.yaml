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
  - 192.0.2.10
  - 192.0.2.11
  ttl: 300
  type: A
