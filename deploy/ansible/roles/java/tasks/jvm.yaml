---
- name: Add the repository of {{ java_name }}
  ansible.builtin.include_role:
    name: base
    tasks_from: repository
  vars:
    base_repository: "{{ java_repositories[java_vendor] }}"
  when: java_vendor in java_repositories

- name: Install {{ java_name }}
  ansible.builtin.include_role:
    name: base
    tasks_from: packages
  vars:
    base_packages: ["{{ java_packages[java_vendor] }}"]

- name: Find the home of {{ java_name }}
  ansible.builtin.script:
    cmd: find-home {{ java_packages[java_vendor] | quote }}
  register: java_found
  changed_when: false

# Warnings from logging in come before the script's own lines.
- name: Note the home and the build of {{ java_name }}
  ansible.builtin.set_fact:
    java_installed: >-
      {{ java_installed | default({})
         | combine({java_name: {'home': java_found.stdout_lines[-2], 'build': java_found.stdout_lines[-1]}}) }}
