apiVersion: net.example.com/v1
kind: Firewall
metadata:
  name: edge
  namespace: shop
spec:
  idleTimeout: 90m
  entries:
  - name: https
    port: 443
  - name: dns
    port: 53
