apiVersion: cert-manager.io/v1
kind: Issuer
metadata:
  name: truedrift
  namespace: truedrift
spec:
  selfSigned: {}
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  name: truedrift
  namespace: truedrift
spec:
  secretName: truedrift-tls
  dnsNames: [truedrift.truedrift.svc]
  issuerRef:
    name: truedrift
