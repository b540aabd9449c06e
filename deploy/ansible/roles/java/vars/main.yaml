---
java_vendor: "{{ java_name.split('-')[0] }}"
java_release: "{{ java_name.split('-')[1] }}"

java_packages:
  openjdk: "{{ ('openjdk-%s-jre-headless' if base_is_debian else 'java-%s-openjdk-headless') | format(java_release) }}"
  corretto: "java-{{ java_release }}-amazon-corretto-{{ 'jdk' if base_is_debian else 'devel' }}"
  temurin: "temurin-{{ java_release }}-jdk"

java_corretto_url: "{{ testbed_sources.corretto | default('https://apt.corretto.aws' if base_is_debian else 'https://yum.corretto.aws') }}"
java_temurin_url: "{{ testbed_sources.temurin | default('https://packages.adoptium.net/artifactory') }}"

java_repositories:
  corretto:
    name: corretto
    key: "{{ java_corretto_url }}/corretto.key"
    fingerprint: "{{ testbed_sources.correttoKey | default('6DC3636DAE534049C8B94623A122542AB04F24E3') }}"
    apt: "{{ java_corretto_url }} stable main"
    dnf: "{{ java_corretto_url }}/$basearch"
  temurin:
    name: temurin
    key: "{{ java_temurin_url }}/api/gpg/key/public"
    fingerprint: "{{ testbed_sources.temurinKey | default('3B04D753C9050D9A5D343F39843C48A565F8F04B') }}"
    apt: "{{ java_temurin_url }}/deb {{ ansible_facts.distribution_release }} main"
    dnf: "{{ java_temurin_url }}/rpm/rhel/{{ ansible_facts.distribution_major_version }}/$basearch"
