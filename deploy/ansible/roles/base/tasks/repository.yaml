---
# Adds the package repository base_repository: name, fingerprint, key, and apt and dnf, its lines for each family.
- name: Install GnuPG
  ansible.builtin.include_tasks: packages.yaml
  vars:
    base_packages: "{{ ['gpg', 'gpg-agent'] if base_is_debian else ['gnupg2'] }}"
    base_unwanted_units: {}

- name: Fetch the signing key of {{ base_repository.name }}
  ansible.builtin.script:
    cmd: >-
      {{ playbook_dir }}/roles/base/files/trust-key {{ base_repository.key | quote }}
      {{ base_repository.fingerprint | quote }} {{ base_key_file | quote }}
    creates: "{{ base_key_file }}"
  vars:
    base_key_file: /usr/share/brokerbench/{{ base_repository.fingerprint }}.asc

- name: Add the repository of {{ base_repository.name }}
  ansible.builtin.template:
    src: "{{ playbook_dir }}/roles/base/templates/{{ 'apt.list.j2' if base_is_debian else 'dnf.repo.j2' }}"
    dest: "{{ ('/etc/apt/sources.list.d/brokerbench-%s.list' if base_is_debian else '/etc/yum.repos.d/brokerbench-%s.repo') | format(base_repository.name) }}"
    mode: "0644"
  register: base_repository_file

- name: Read the new repository # noqa: no-handler
  ansible.builtin.apt:
    update_cache: true
    lock_timeout: 300
  when: base_is_debian and base_repository_file is changed
