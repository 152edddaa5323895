apiVersion: net.example.com/v1
kind: Firewall
metadata:
  name: edge
  namespace: shop
  generation: 2
  resourceVersion: "48113"
spec:
  idleTimeout: 1h30m0s
  entries:
  - name: dns
    port: 53
  - name: https
    port: 443
