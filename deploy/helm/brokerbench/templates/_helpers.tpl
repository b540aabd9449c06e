{{- define "brokerbench.name" -}}
{{ .Release.Name | trunc 40 | trimSuffix "-" }}
{{- end }}

{{- define "brokerbench.labels" -}}
app.kubernetes.io/name: brokerbench
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "brokerbench.pod" -}}
automountServiceAccountToken: false
enableServiceLinks: false
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
securityContext: {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
{{- end }}

{{- define "brokerbench.container" -}}
image: {{ .Values.image | quote }}
imagePullPolicy: {{ .Values.imagePullPolicy }}
securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
{{- end }}

{{- define "brokerbench.token" -}}
- name: BROKERBENCH_TOKEN
  valueFrom:
    secretKeyRef:
      name: {{ .Values.tokenSecret | default (printf "%s-token" (include "brokerbench.name" .)) | quote }}
      key: token
{{- end }}
