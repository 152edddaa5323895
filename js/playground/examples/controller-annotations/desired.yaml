apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: storefront
  namespace: shop
  annotations:
    ingress.gcp.kubernetes.io/pre-shared-cert: shop-cert,www-cert
    kubernetes.io/ingress.global-static-ip-name: storefront-ip
    networking.gke.io/v1beta1.FrontendConfig: storefront
    ingress.kubernetes.io/limit-rps: '500'
spec:
  defaultBackend:
    service:
      name: storefront
      port:
        number: 8080
