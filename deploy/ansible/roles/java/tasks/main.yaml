---
- name: Install each JVM
  ansible.builtin.include_tasks: jvm.yaml
  loop: "{{ ([testbed_worker_jvm] + ([testbed_jvm] if inventory_hostname in testbed_server_hosts else [])) | unique }}"
  loop_control:
    loop_var: java_name
