---
# Sets up a testbed. docs/deployment.md describes the inventory's groups and the variables.
- name: Set up every machine
  hosts: broker:storage:coordination:worker:monitor
  gather_facts: false
  become: true
  any_errors_fatal: true
  roles:
    - role: base
      tags: [always]
    - role: tuning
      tags: [tuning]
    - role: disks
      tags: [disks]
      when: inventory_hostname in testbed_server_hosts
    - java
    - role: kafka
      when: "'kafka' in testbed_brokers"
    - role: pulsar
      when: "'pulsar' in testbed_brokers"
    - role: rabbitmq
      when: "'rabbitmq' in testbed_brokers"
    - role: rocketmq
      when: "'rocketmq' in testbed_brokers"
    - role: cometd
      when: "'cometd' in testbed_brokers"
    - worker
    - role: monitoring
      when: groups['monitor'] | default([]) | length > 0
    - coordinator
