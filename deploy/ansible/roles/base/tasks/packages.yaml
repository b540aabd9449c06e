---
# Installs base_packages. Those of base_unwanted_units that came with them are switched off: the
# testbed has units of its own, and a service that the machine had before is left as it is.
- name: Install with apt, starting nothing
  ansible.builtin.apt:
    name: "{{ base_packages }}"
    install_recommends: false
    policy_rc_d: 101
    lock_timeout: 300
  register: base_apt
  when: base_is_debian

- name: Install with dnf
  ansible.builtin.dnf:
    name: "{{ base_packages }}"
    install_weak_deps: false
  when: not base_is_debian

- name: Switch off the packages' own services
  ansible.builtin.systemd_service:
    name: "{{ base_unit.value }}"
    enabled: false
  loop: "{{ base_unwanted_units | default({}) | dict2items }}"
  loop_control:
    loop_var: base_unit
  when: base_apt.stdout | default('') is search('Selecting previously unselected package ' ~ base_unit.key ~ '[.:]')
