---
apiVersion: 1
providers:
  - name: brokerbench
    type: file
    options:
      path: /etc/grafana/brokerbench
