about: Terraform keeps planning to strip annotations and finalizers that controllers put on an Ingress or an Argo
  CD Application. The user's own annotation shares the prefix of the controller's, so neither a prefix rule nor
  a fixed list of keys is safe.
labels: model-labelled
cases:
- name: gke-annotations-and-finalizer
  expect: in-sync
  desired:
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
  live:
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
              '.': {}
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
      name: storefront
      namespace: shop
      resourceVersion: '626443'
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
        - ip: '203.0.113.20'
- name: never-seen-annotation-owned-by-another-manager
  expect: in-sync
  desired:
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
  live:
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
              '.': {}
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
        - ip: '203.0.113.20'
- name: gke-annotations-without-any-field-manager
  expect: in-sync
  desired:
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
  live:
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
            f:finalizers:
              '.': {}
              v:"networking.gke.io/ingress-finalizer-V2": {}
        manager: glbc
        operation: Update
        time: '2025-03-04T09:11:00Z'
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
      name: storefront
      namespace: shop
      resourceVersion: '626443'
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
        - ip: '203.0.113.20'
- name: application-with-notification-annotation
  expect: in-sync
  desired:
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata:
      name: storefront
      namespace: argocd
    spec:
      project: default
      source:
        repoURL: https://git.example.com/shop/deploy.git
        path: storefront
        targetRevision: main
      destination:
        server: https://kubernetes.default.svc
        namespace: shop
  live:
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata:
      annotations:
        notified.notifications.argoproj.io: '{"on-deployed:[0].q7Zr:slack:shop":1741079700}'
      creationTimestamp: '2025-03-04T09:10:00Z'
      generation: 1
      managedFields:
      - apiVersion: argoproj.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:spec:
            f:destination:
              f:namespace: {}
              f:server: {}
            f:project: {}
            f:source:
              f:path: {}
              f:repoURL: {}
              f:targetRevision: {}
        manager: Terraform
        operation: Apply
        time: '2025-03-04T09:10:00Z'
      - apiVersion: argoproj.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:status:
            '.': {}
            f:health:
              '.': {}
              f:status: {}
            f:sync:
              '.': {}
              f:status: {}
        manager: argocd-application-controller
        operation: Update
        time: '2025-03-04T09:11:00Z'
      - apiVersion: argoproj.io/v1alpha1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              '.': {}
              f:notified.notifications.argoproj.io: {}
        manager: argocd-notifications-backend
        operation: Update
        time: '2025-03-04T09:12:00Z'
      name: storefront
      namespace: argocd
      resourceVersion: '517708'
      uid: d631c607-5532-4fb6-8981-003cfe162383
    spec:
      destination:
        namespace: shop
        server: https://kubernetes.default.svc
      project: default
      source:
        path: storefront
        repoURL: https://git.example.com/shop/deploy.git
        targetRevision: main
    status:
      health:
        status: Healthy
      sync:
        status: Synced
- name: own-annotation-in-same-prefix-changed
  expect: drift
  where:
  - /metadata/annotations/ingress.kubernetes.io~1limit-rps
  desired:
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
  live:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        ingress.gcp.kubernetes.io/pre-shared-cert: shop-cert,www-cert
        ingress.kubernetes.io/backends: '{"k8s1-0a1b2c3d-shop-storefront-8080-4e5f6a7b":"HEALTHY"}'
        ingress.kubernetes.io/forwarding-rule: k8s2-fr-x1y2z3w4-shop-storefront-a5b6c7d8
        ingress.kubernetes.io/https-forwarding-rule: k8s2-fs-x1y2z3w4-shop-storefront-a5b6c7d8
        ingress.kubernetes.io/https-target-proxy: k8s2-ts-x1y2z3w4-shop-storefront-a5b6c7d8
        ingress.kubernetes.io/limit-rps: '50000'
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
              '.': {}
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
      - apiVersion: networking.k8s.io/v1
        fieldsType: FieldsV1
        fieldsV1:
          f:metadata:
            f:annotations:
              f:ingress.kubernetes.io/limit-rps: {}
        manager: kubectl-annotate
        operation: Update
        time: '2025-03-04T09:16:00Z'
      name: storefront
      namespace: shop
      resourceVersion: '626505'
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
        - ip: '203.0.113.20'
- name: own-annotation-overwritten-by-the-controller
  expect: drift
  where:
  - /metadata/annotations/ingress.gcp.kubernetes.io~1pre-shared-cert
  desired:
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
  live:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      annotations:
        ingress.gcp.kubernetes.io/pre-shared-cert: shop-cert
        ingress.kubernetes.io/backends: '{"k8s1-0a1b2c3d-shop-storefront-8080-4e5f6a7b":"HEALTHY"}'
        ingress.kubernetes.io/forwarding-rule: k8s2-fr-x1y2z3w4-shop-storefront-a5b6c7d8
        ingress.kubernetes.io/https-forwarding-rule: k8s2-fs-x1y2z3w4-shop-storefront-a5b6c7d8
        ingress.kubernetes.io/https-target-proxy: k8s2-ts-x1y2z3w4-shop-storefront-a5b6c7d8
        ingress.kubernetes.io/limit-rps: '500'
        ingress.kubernetes.io/redirect-url-map: k8s2-rm-x1y2z3w4-shop-storefront-a5b6c7d8
        ingress.kubernetes.io/ssl-cert: shop-cert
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
              f:ingress.gcp.kubernetes.io/pre-shared-cert: {}
              f:ingress.kubernetes.io/backends: {}
              f:ingress.kubernetes.io/forwarding-rule: {}
              f:ingress.kubernetes.io/https-forwarding-rule: {}
              f:ingress.kubernetes.io/https-target-proxy: {}
              f:ingress.kubernetes.io/redirect-url-map: {}
              f:ingress.kubernetes.io/ssl-cert: {}
              f:ingress.kubernetes.io/target-proxy: {}
              f:ingress.kubernetes.io/url-map: {}
            f:finalizers:
              '.': {}
              v:"networking.gke.io/ingress-finalizer-V2": {}
        manager: glbc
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
        - ip: '203.0.113.20'
- name: own-annotation-removed-in-git-still-owned-by-terraform
  expect: drift
  where:
  - /metadata/annotations/ingress.kubernetes.io~1limit-rps
  desired:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata:
      name: storefront
      namespace: shop
      annotations:
        ingress.gcp.kubernetes.io/pre-shared-cert: shop-cert,www-cert
        kubernetes.io/ingress.global-static-ip-name: storefront-ip
        networking.gke.io/v1beta1.FrontendConfig: storefront
    spec:
      defaultBackend:
        service:
          name: storefront
          port:
            number: 8080
  live:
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
              '.': {}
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
      name: storefront
      namespace: shop
      resourceVersion: '626443'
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
        - ip: '203.0.113.20'
- name: declared-finalizer-removed-from-live
  expect: drift
  where:
  - /metadata/finalizers
  desired:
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
      finalizers:
      - example.com/dns-cleanup
    spec:
      defaultBackend:
        service:
          name: storefront
          port:
            number: 8080
  live:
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
        - ip: '203.0.113.20'
