apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLUser
metadata:
  name: orders-app
  namespace: shop
  annotations:
    argocd.argoproj.io/sync-options: Validate=false
    cnrm.cloud.google.com/deletion-policy: abandon
  labels:
    team: orders
spec:
  host: '%'
  instanceRef:
    external: orders-db
  password:
    valueFrom:
      secretKeyRef:
        key: password
        name: orders-db-login
