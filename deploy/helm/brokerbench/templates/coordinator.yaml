{{- if .Values.coordinator.enabled }}
{{- $name := include "brokerbench.name" . }}
{{- $hosts := list }}
{{- range until (int .Values.workers.count) }}
{{- $hosts = append $hosts (printf "%s-worker-%d.%s-worker" $name . $name) }}
{{- end }}
# A Secret, since a driver file can hold credentials.
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}-files
  labels: {{- include "brokerbench.labels" . | nindent 4 }}
stringData: {{ toJson .Values.coordinator.files }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: {{ $name }}-results
  labels: {{- include "brokerbench.labels" . | nindent 4 }}
  annotations: {helm.sh/resource-policy: keep}
spec:
  accessModes: [ReadWriteOnce]
  {{- with .Values.results.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: {storage: {{ quote .Values.results.size }}}
---
# A job cannot be changed, so each upgrade makes a new one.
apiVersion: batch/v1
kind: Job
metadata:
  name: {{ $name }}-run-{{ .Release.Revision }}
  labels: {{- include "brokerbench.labels" . | nindent 4 }}
spec:
  backoffLimit: 0
  template:
    metadata:
      labels: {{- include "brokerbench.labels" . | nindent 8 }}
        app.kubernetes.io/component: coordinator
    spec: {{- include "brokerbench.pod" . | nindent 6 }}
      restartPolicy: Never
      terminationGracePeriodSeconds: 150
      initContainers:
        - name: wait-for-workers
          {{- include "brokerbench.container" . | nindent 10 }}
          command: [timeout, 10m, bash, -c, 'for host; do until (: < "/dev/tcp/$host/8080") 2> /dev/null; do sleep 2; done; done', bash]
          args: {{ toJson $hosts }}
      containers:
        - name: coordinator
          {{- include "brokerbench.container" . | nindent 10 }}
          command: [benchmark, run, --workers, "{{ join ":8080," $hosts }}:8080"]
          args:
            {{- range .Values.coordinator.args }}
            {{- /* Kubernetes would expand $(NAME). */}}
            - {{ toString . | replace "$" "$$" | toJson }}
            {{- end }}
          env: {{- include "brokerbench.token" . | nindent 12 }}
            - {name: HEAP_OPTS, value: "-XX:MaxRAMPercentage=70"}
          resources: {{ toJson .Values.coordinator.resources }}
          volumeMounts:
            - {name: files, mountPath: /files, readOnly: true}
            - {name: results, mountPath: /results}
      volumes:
        - name: files
          secret: {secretName: {{ $name }}-files}
        - name: results
          persistentVolumeClaim: {claimName: {{ $name }}-results}
{{- end }}
