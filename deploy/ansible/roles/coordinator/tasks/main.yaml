---
- name: Describe this machine
  ansible.builtin.set_fact:
    coordinator_entry:
      name: "{{ inventory_hostname }}"
      roles: "{{ ['broker', 'storage', 'coordination', 'worker', 'monitor'] | select('in', group_names) | list }}"
      address: "{{ base_address }}"
      instanceType: "{{ instance_type | default(none) }}"
      zone: "{{ zone | default(none) }}"
      bursts: "{{ bursts | default(false) | bool }}"
      os: "{{ ansible_facts.distribution }} {{ ansible_facts.distribution_version }}, kernel {{ ansible_facts.kernel }}"
      disks: "{{ disks_description | default(none) }}"
      jvm: "{{ java_installed[testbed_jvm].build if inventory_hostname in testbed_server_hosts else none }}"
      tuning: >-
        {{ {'openFiles': testbed_open_files}
           | combine({'profile': testbed_tuned_profile} | combine(tuning_sysctl) if base_owns_kernel else {'profile': 'none, in a container'}) }}

- name: Prepare the machine that runs the benchmark
  when: inventory_hostname == testbed_coordinator_host
  block:
    - name: Install the script that keeps a run going
      ansible.builtin.copy:
        src: job
        dest: /opt/brokerbench/bin/job
        mode: "0755"

    - name: Save what a run needs to know
      ansible.builtin.template:
        src: site.json.j2
        dest: "{{ testbed_state_dir }}/site.json"
        mode: "0600"
      vars:
        coordinator_ssh:
          host: "{{ hostvars[inventory_hostname].ansible_host | default(inventory_hostname) }}"
          port: "{{ hostvars[inventory_hostname].ansible_port | default(none) }}"
          user: "{{ hostvars[inventory_hostname].ansible_user | default(none) }}"
          key: "{{ hostvars[inventory_hostname].ansible_ssh_private_key_file | default(none) }}"
          options: "{{ hostvars[inventory_hostname].ansible_ssh_common_args | default('') }}"
      delegate_to: localhost
      become: false
      diff: false
