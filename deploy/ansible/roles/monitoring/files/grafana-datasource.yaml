---
apiVersion: 1
datasources:
  - name: Brokerbench
    type: prometheus
    access: proxy
    url: http://127.0.0.1:9090
