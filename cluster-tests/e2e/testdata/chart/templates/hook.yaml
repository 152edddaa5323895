apiVersion: v1
kind: ConfigMap
metadata:
  name: migration
  annotations:
    helm.sh/hook: pre-install
    helm.sh/hook-delete-policy: hook-succeeded
