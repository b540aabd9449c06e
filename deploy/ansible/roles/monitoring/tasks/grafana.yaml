---
- name: Add Grafana's repository
  ansible.builtin.include_role:
    name: base
    tasks_from: repository
  vars:
    base_repository:
      name: grafana
      key: "{{ monitoring_grafana_url }}/gpg.key"
      fingerprint: "{{ testbed_sources.grafanaKey | default('B53AE77BADB630A683046005963FA27710458545') }}"
      apt: "{{ monitoring_grafana_url }} stable main"
      dnf: "{{ monitoring_grafana_url }}"

- name: Install Grafana
  ansible.builtin.include_role:
    name: base
    tasks_from: packages
  vars:
    base_packages: [grafana]

- name: Make Grafana's folders
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop:
    - /etc/grafana/brokerbench
    - /etc/systemd/system/grafana-server.service.d

- name: Give Grafana its dashboard, its data source and its address
  ansible.builtin.copy:
    src: "{{ item.key }}"
    dest: "{{ item.value }}"
    mode: "0644"
  loop: "{{ monitoring_files | dict2items }}"
  vars:
    monitoring_files:
      ../grafana/brokerbench.json: /etc/grafana/brokerbench/brokerbench.json
      grafana-dashboards.yaml: /etc/grafana/provisioning/dashboards/brokerbench.yaml
      grafana-datasource.yaml: /etc/grafana/provisioning/datasources/brokerbench.yaml
      grafana-unit.conf: /etc/systemd/system/grafana-server.service.d/brokerbench.conf
  register: monitoring_grafana_files

- name: Run Grafana
  ansible.builtin.systemd_service:
    name: grafana-server
    state: "{{ 'restarted' if monitoring_grafana_files is changed else 'started' }}"
    enabled: true
    daemon_reload: "{{ monitoring_grafana_files is changed }}"
