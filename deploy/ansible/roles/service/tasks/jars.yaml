---
- name: Copy the list of the jars of {{ service_broker }}
  ansible.builtin.copy:
    src: "{{ testbed_state_dir }}/pack/{{ service_broker }}.sha256"
    dest: /opt/brokerbench/{{ service_broker }}.sha256
    mode: "0644"

- name: Download and check the jars of {{ service_broker }}
  ansible.builtin.script:
    cmd: fetch-jars /opt/brokerbench/{{ service_broker }}
  environment:
    REPOSITORY: "{{ testbed_sources.maven | default('https://repo.maven.apache.org/maven2') }}"
  register: service_fetched
  changed_when: "'changed' in service_fetched.stdout"
