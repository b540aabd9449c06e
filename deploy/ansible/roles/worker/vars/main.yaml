---
worker_units: >-
  {{ (['worker'] if inventory_hostname in testbed_worker_hosts else [])
     + (['observer'] if inventory_hostname in testbed_server_hosts else []) }}

# A worker that shares a broker's machine leaves most of the memory to it.
worker_heap: "{{ testbed_worker_heap or [8192, ansible_facts.memtotal_mb // (8 if 'observer' in worker_units else 2)] | min ~ 'm' }}"
