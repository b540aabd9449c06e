---
monitoring_is_monitor: "{{ 'monitor' in group_names }}"
monitoring_units: "{{ ['node-exporter'] + (['prometheus'] if monitoring_is_monitor else []) }}"
monitoring_grafana_url: "{{ testbed_sources.grafana | default('https://apt.grafana.com' if base_is_debian else 'https://rpm.grafana.com') }}"

monitoring_packages:
  node-exporter: "{{ 'prometheus-node-exporter' if base_is_debian else 'node-exporter' }}"
  prometheus: "{{ 'prometheus' if base_is_debian else 'golang-github-prometheus' }}"

# Prometheus and Grafana listen on loopback, and are reached through SSH.
monitoring_commands:
  node-exporter: /usr/bin/prometheus-node-exporter --web.listen-address={{ base_address }}:9100
  prometheus: >-
    /usr/bin/prometheus --config.file=/etc/brokerbench/prometheus.yaml
    --storage.tsdb.path=/var/lib/brokerbench/prometheus --web.listen-address=127.0.0.1:9090
