apiVersion: v1
kind: Namespace
metadata:
  name: truedrift
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
# A review carries both the old object and the new, so this account needs no rights and no token.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: truedrift
automountServiceAccountToken: false
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: truedrift
spec:
  replicas: 2
  template:
    spec:
      serviceAccountName: truedrift
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: truedrift}
      containers:
        - name: webhook
          image: truedrift
          args:
            - webhook
            - --listen=0.0.0.0:8443
            - --tls-cert=/etc/truedrift/tls/tls.crt
            - --tls-key=/etc/truedrift/tls/tls.key
            - --rules=/etc/truedrift/rules
          ports:
            - {name: https, containerPort: 8443}
          readinessProbe:
            httpGet: {scheme: HTTPS, port: https, path: /healthz}
          livenessProbe:
            httpGet: {scheme: HTTPS, port: https, path: /healthz}
          lifecycle:
            # Serves on until the API server has stopped sending reviews to this pod.
            preStop:
              sleep: {seconds: 5}
          resources:
            requests: {cpu: 20m, memory: 32Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tls, mountPath: /etc/truedrift/tls, readOnly: true}
            - {name: rules, mountPath: /etc/truedrift/rules, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: truedrift-tls}
        - name: rules
          configMap: {name: truedrift-rules}
---
apiVersion: v1
kind: Service
metadata:
  name: truedrift
spec:
  ports:
    - {name: https, port: 443, targetPort: https}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: truedrift
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: truedrift}
