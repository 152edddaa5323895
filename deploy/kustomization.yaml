# The webhook, with a certificate from cert-manager. To bring your own, use base/ alone.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - base
  - certificate.yaml
patches:
  - patch: |
      apiVersion: admissionregistration.k8s.io/v1
      kind: MutatingWebhookConfiguration
      metadata:
        name: truedrift
        annotations:
          cert-manager.io/inject-ca-from: truedrift/truedrift
