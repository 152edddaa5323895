# Needs a TLS Secret named truedrift-tls, and its authority as the webhook's caBundle.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: truedrift
labels:
  - pairs: {app.kubernetes.io/name: truedrift}
    includeSelectors: true
resources:
  - server.yaml
  - webhook.yaml
configMapGenerator:
  # Its name holds a hash of the rules, so a change to them restarts the pods.
  - name: truedrift-rules
    files: [rules.yaml]
