apiVersion: sql.cnrm.cloud.google.com/v1beta1
kind: SQLUser
metadata:
  name: orders-app
  annotations:
    cnrm.cloud.google.com/deletion-policy: abandon
  labels:
    team: orders
spec:
  host: "%"
  instanceRef: {external: orders-db}
  password:
    valueFrom:
      secretKeyRef: {name: orders-db-login, key: password}
