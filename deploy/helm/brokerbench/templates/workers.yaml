{{- $name := printf "%s-worker" (include "brokerbench.name" .) }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels: {{- include "brokerbench.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- include "brokerbench.labels" . | nindent 4 }}
    app.kubernetes.io/component: worker
  ports:
    - {name: http, port: 8080}
    - {name: metrics, port: 8081}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels: {{- include "brokerbench.labels" . | nindent 4 }}
spec:
  serviceName: {{ $name }}
  replicas: {{ .Values.workers.count }}
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "brokerbench.labels" . | nindent 6 }}
      app.kubernetes.io/component: worker
  template:
    metadata:
      labels: {{- include "brokerbench.labels" . | nindent 8 }}
        app.kubernetes.io/component: worker
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8081"}
    spec: {{- include "brokerbench.pod" . | nindent 6 }}
      nodeSelector: {{ toJson .Values.workers.nodeSelector }}
      tolerations: {{ toJson .Values.workers.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "brokerbench.labels" . | nindent 14 }}
      containers:
        - name: worker
          {{- include "brokerbench.container" . | nindent 10 }}
          command: [benchmark-worker, --bind, 0.0.0.0, --stats-port, "8081"]
          env: {{- include "brokerbench.token" . | nindent 12 }}
            - {name: HEAP_OPTS, value: "-Xms{{ .Values.workers.heap }} -Xmx{{ .Values.workers.heap }}"}
          ports:
            - {name: http, containerPort: 8080}
            - {name: metrics, containerPort: 8081}
          readinessProbe:
            tcpSocket: {port: http}
          resources: {{ toJson .Values.workers.resources }}
