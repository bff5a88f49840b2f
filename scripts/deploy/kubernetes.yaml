# Needs the Secret `waymark` and the volume claim `waymark-data`; see docs/operations.md.
# Set the image and the resources below. Many nodes must be able to mount the claim. Then:
#   kubectl create secret generic waymark --from-literal=admin-token="$(openssl rand -hex 32)"
#   kubectl apply -f scripts/deploy/kubernetes.yaml
# The Service `waymark` passes every path, so let an ingress pass only those that nginx.conf does.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: waymark
spec:
  replicas: 2
  selector:
    matchLabels: {app: waymark}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: waymark}
    spec:
      terminationGracePeriodSeconds: 40  # Above the pause before SIGTERM and drain_seconds together.
      automountServiceAccountToken: false
      enableServiceLinks: false  # They would set WAYMARK_PORT to the Service's URL.
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: waymark}
      containers:
        - name: waymark
          image: registry.example.com/waymark:0.2.0
          env:
            - {name: WAYMARK_TRAFFIC_FILE, value: /srv/waymark/live.csv}
            - {name: WAYMARK_SAVE_TRAFFIC, value: "false"}
            - {name: WAYMARK_THREADS, value: "4"}  # The default follows the node's cores.
            - {name: WAYMARK_DRAIN_SECONDS, value: "25"}
            - {name: WAYMARK_LOG_FORMAT, value: json}
            - name: WAYMARK_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: waymark, key: admin-token}
          ports:
            - {name: http, containerPort: 5000}
          # The port opens once the dataset and the traffic are loaded.
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            failureThreshold: 300
          readinessProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            preStop:  # Until every node has stopped sending new connections here.
              exec: {command: [sleep, "10"]}
          resources:  # A reload holds two datasets for a moment.
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 4Gi}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /srv/waymark, readOnly: true}
      volumes:
        - name: data
          persistentVolumeClaim: {claimName: waymark-data, readOnly: true}
---
apiVersion: v1
kind: Service
metadata:
  name: waymark
spec:
  selector: {app: waymark}
  ports:
    - {name: http, port: 5000, targetPort: http}
---
# Its name resolves to every replica: for reloads, traffic and metrics.
apiVersion: v1
kind: Service
metadata:
  name: waymark-replicas
spec:
  clusterIP: None
  publishNotReadyAddresses: true  # So that a push fails on a replica that is starting, and does not pass it over.
  selector: {app: waymark}
  ports:
    - {name: http, port: 5000, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: waymark
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: waymark}
