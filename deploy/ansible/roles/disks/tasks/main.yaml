---
- name: Choose this machine's layout
  ansible.builtin.set_fact:
    # Machines that only coordinate, or that leave storage to another tier, need no disks.
    disks_layout: "{{ testbed_disk_layout if group_names | intersect(['broker', 'storage']) else 'root' }}"
    disks_optional: "{{ inventory_hostname not in testbed_storage_hosts }}"

- name: Install the disk tools
  ansible.builtin.include_role:
    name: base
    tasks_from: packages
  vars:
    base_packages: "{{ ['xfsprogs'] + (['mdadm'] if disks_layout == 'raid0' else []) }}"
  when: disks_layout in ['separate', 'raid0']

- name: Prepare the disks
  ansible.builtin.script:
    cmd: prepare-disks {{ disks_layout | quote }} {{ disk_devices | default(testbed_disk_devices) | map('quote') | join(' ') }}
  environment:
    TMPFS_SIZE: "{{ testbed_tmpfs_size }}"
    IO_SCHEDULER: "{{ testbed_io_scheduler }}"
    DISKS_OPTIONAL: "{{ 'yes' if disks_optional else 'no' }}"
  register: disks_prepared
  changed_when: "'changed' in disks_prepared.stdout_lines"

- name: Note the data folders
  ansible.builtin.set_fact:
    disks_folders: "{{ disks_prepared.stdout_lines | select('match', 'folder ') | map('replace', 'folder ', '') | list }}"
    disks_description: "{{ disks_prepared.stdout_lines | select('match', 'layout ') | map('replace', 'layout ', '') | first }}"
