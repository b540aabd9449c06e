---
rabbitmq_addresses: "{{ testbed_broker_hosts | map('extract', hostvars, 'base_address') | list }}"
rabbitmq_is_first: "{{ inventory_hostname == testbed_broker_hosts[0] }}"
rabbitmq_password: "{{ (testbed_token ~ 'rabbitmq') | hash('sha256') }}"
rabbitmq_home: "{{ disks_folders[0] }}/rabbitmq"

rabbitmq_config:
  listeners.tcp.1: "{{ base_address }}:5672"
  management.tcp.ip: "{{ base_address }}"
  distribution.listener.interface: "{{ base_address }}"
  default_user: brokerbench
  default_pass: "{{ rabbitmq_password }}"

# The first node forms the cluster alone, since nodes that start together can each form their own.
rabbitmq_joining:
  cluster_formation.peer_discovery_backend: classic_config
  cluster_formation.classic_config.nodes.1: brokerbench@{{ rabbitmq_addresses[0] }}

# Every file is named, so that a server which the machine has for other uses is left alone.
rabbitmq_environment:
  HOME: "{{ rabbitmq_home }}"
  ERL_EPMD_ADDRESS: "{{ base_address }}"
  ERL_EPMD_PORT: "14369"
  RUNNING_UNDER_SYSTEMD: "true"
  RABBITMQ_USE_LONGNAME: "true"
  RABBITMQ_NODENAME: brokerbench@{{ base_address }}
  RABBITMQ_CONF_ENV_FILE: "{{ rabbitmq_home }}/rabbitmq-env.conf"
  RABBITMQ_CONFIG_FILES: "{{ rabbitmq_home }}/conf.d"
  RABBITMQ_ADVANCED_CONFIG_FILE: "{{ rabbitmq_home }}/advanced.config"
  RABBITMQ_ENABLED_PLUGINS_FILE: "{{ rabbitmq_home }}/enabled_plugins"
  RABBITMQ_MNESIA_BASE: "{{ rabbitmq_home }}/data"
  RABBITMQ_LOG_BASE: "{{ rabbitmq_home }}"
  RABBITMQ_LOGS: "-"
