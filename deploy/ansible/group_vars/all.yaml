---
# What the roles work out from the inventory. The settings are in roles/base/defaults/main.yaml.
testbed_broker_hosts: "{{ groups['broker'] | default([]) }}"
testbed_worker_hosts: "{{ groups['worker'] | default([]) }}"
testbed_storage_hosts: "{{ groups['storage'] | default([]) or testbed_broker_hosts }}"
# Without machines of its own, a quorum runs on the first three brokers, or on the first alone.
testbed_quorum_hosts: >-
  {{ groups['coordination'] | default([]) or testbed_broker_hosts[: (3 if testbed_broker_hosts | length >= 3 else 1)] }}
testbed_server_hosts: "{{ (testbed_broker_hosts + testbed_storage_hosts + testbed_quorum_hosts) | unique }}"
testbed_coordinator_host: "{{ (groups['monitor'] | default([]) + testbed_worker_hosts) | first }}"
testbed_checkout: "{{ playbook_dir }}/../.."

# Each broker's password is derived from the token, so that there is one secret to keep.
testbed_token: "{{ lookup('ansible.builtin.password', testbed_state_dir ~ '/token', length=48, chars=['ascii_letters', 'digits']) }}"

testbed_java_logging:
  - -Dorg.slf4j.simpleLogger.showDateTime=true
  - -Dorg.slf4j.simpleLogger.dateTimeFormat=yyyy-MM-dd_HH:mm:ss.SSS
