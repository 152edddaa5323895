apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  annotations:
    ingress.gcp.kubernetes.io/pre-shared-cert: shop-cert,www-cert
    ingress.kubernetes.io/backends: '{"k8s1-0a1b2c3d-shop-storefront-8080-4e5f6a7b":"HEALTHY"}'
    ingress.kubernetes.io/forwarding-rule: k8s2-fr-x1y2z3w4-shop-storefront-a5b6c7d8
    ingress.kubernetes.io/https-forwarding-rule: k8s2-fs-x1y2z3w4-shop-storefront-a5b6c7d8
    ingress.kubernetes.io/https-target-proxy: k8s2-ts-x1y2z3w4-shop-storefront-a5b6c7d8
    ingress.kubernetes.io/limit-rps: '500'
    ingress.kubernetes.io/probe-shard: shard-7
    ingress.kubernetes.io/redirect-url-map: k8s2-rm-x1y2z3w4-shop-storefront-a5b6c7d8
    ingress.kubernetes.io/ssl-cert: shop-cert,www-cert
    ingress.kubernetes.io/target-proxy: k8s2-tp-x1y2z3w4-shop-storefront-a5b6c7d8
    ingress.kubernetes.io/url-map: k8s2-um-x1y2z3w4-shop-storefront-a5b6c7d8
    kubernetes.io/ingress.global-static-ip-name: storefront-ip
    networking.gke.io/v1beta1.FrontendConfig: storefront
  creationTimestamp: '2025-03-04T09:10:00Z'
  finalizers:
  - networking.gke.io/ingress-finalizer-V2
  generation: 1
  managedFields:
  - apiVersion: networking.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:ingress.gcp.kubernetes.io/pre-shared-cert: {}
          f:ingress.kubernetes.io/limit-rps: {}
          f:kubernetes.io/ingress.global-static-ip-name: {}
          f:networking.gke.io/v1beta1.FrontendConfig: {}
      f:spec:
        f:defaultBackend:
          f:service:
            f:name: {}
            f:port:
              f:number: {}
    manager: Terraform
    operation: Apply
    time: '2025-03-04T09:10:00Z'
  - apiVersion: networking.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:ingress.kubernetes.io/backends: {}
          f:ingress.kubernetes.io/forwarding-rule: {}
          f:ingress.kubernetes.io/https-forwarding-rule: {}
          f:ingress.kubernetes.io/https-target-proxy: {}
          f:ingress.kubernetes.io/redirect-url-map: {}
          f:ingress.kubernetes.io/ssl-cert: {}
          f:ingress.kubernetes.io/target-proxy: {}
          f:ingress.kubernetes.io/url-map: {}
        f:finalizers:
          .: {}
          v:"networking.gke.io/ingress-finalizer-V2": {}
    manager: glbc
    operation: Update
    time: '2025-03-04T09:12:00Z'
  - apiVersion: networking.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:status:
        f:loadBalancer:
          f:ingress: {}
    manager: glbc
    operation: Update
    subresource: status
    time: '2025-03-04T09:14:00Z'
  - apiVersion: networking.k8s.io/v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          f:ingress.kubernetes.io/probe-shard: {}
    manager: edge-probe-controller
    operation: Update
    time: '2025-03-04T09:15:00Z'
  name: storefront
  namespace: shop
  resourceVersion: '626474'
  uid: e9c25c5e-b471-422f-952a-2fdebaa134fe
spec:
  defaultBackend:
    service:
      name: storefront
      port:
        number: 8080
status:
  loadBalancer:
    ingress:
    - ip: 203.0.113.20
