---
- name: Add EPEL
  ansible.builtin.dnf:
    name: epel-release
  when: not base_is_debian and ansible_facts.distribution != 'RedHat'

- name: Install the node exporter and Prometheus
  ansible.builtin.include_role:
    name: base
    tasks_from: packages
  vars:
    base_packages: "{{ monitoring_units | map('extract', monitoring_packages) | list }}"
    base_unwanted_units: {prometheus: prometheus.service, prometheus-node-exporter: prometheus-node-exporter.service}

- name: Tell Prometheus of the machines
  ansible.builtin.template:
    src: prometheus.yaml.j2
    dest: /etc/brokerbench/prometheus.yaml
    mode: "0644"
  register: monitoring_targets
  when: monitoring_is_monitor

- name: Write their units
  ansible.builtin.template:
    src: unit.j2
    dest: /etc/systemd/system/brokerbench-{{ item }}.service
    mode: "0644"
  loop: "{{ monitoring_units }}"
  register: monitoring_unit_files

- name: Run them
  ansible.builtin.systemd_service:
    name: brokerbench-{{ item }}
    state: "{{ 'restarted' if monitoring_unit_files is changed or monitoring_targets is changed else 'started' }}"
    enabled: true
    daemon_reload: "{{ monitoring_unit_files is changed }}"
  loop: "{{ monitoring_units }}"

- name: Set up Grafana
  ansible.builtin.include_tasks: grafana.yaml
  when: monitoring_is_monitor and testbed_grafana | bool
