{{- if not .Values.tokenSecret }}
{{- $name := printf "%s-token" (include "brokerbench.name" .) }}
{{- $earlier := lookup "v1" "Secret" .Release.Namespace $name }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels: {{- include "brokerbench.labels" . | nindent 4 }}
data:
  # An upgrade keeps the token, which running workers have read already.
  token: {{ dig "data" "token" (randAlphaNum 48 | b64enc) $earlier | quote }}
{{- end }}
