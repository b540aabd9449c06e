---
pulsar_settings: "{{ testbed_brokers.pulsar }}"
pulsar_heap: "{{ pulsar_settings.heap | default([12288, ansible_facts.memtotal_mb // 6] | min ~ 'm') }}"
pulsar_brokers: "{{ testbed_broker_hosts | map('extract', hostvars, 'base_address') | list }}"
pulsar_quorum: "{{ testbed_quorum_hosts | map('extract', hostvars, 'base_address') | list }}"
pulsar_store: "{{ pulsar_quorum | map('regex_replace', '$', ':2181') | join(',') }}"
pulsar_copies: "{{ [2, testbed_storage_hosts | length] | min }}"

pulsar_common_options: >-
  {{ testbed_java_logging
     + ['-Dslf4j.provider=org.slf4j.simple.SimpleServiceProvider', '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
        '-Dio.netty.tryReflectionSetAccessible=true', '-Dpulsar.allocator.exit_on_oom=true',
        '-Dbookkeeper.metadata.bookie.drivers=org.apache.pulsar.metadata.bookkeeper.PulsarMetadataBookieDriver',
        '-Dbookkeeper.metadata.client.drivers=org.apache.pulsar.metadata.bookkeeper.PulsarMetadataClientDriver']
     + pulsar_opened_packages | map('regex_replace', '^(.+)$', '--add-opens=\1=ALL-UNNAMED') | list }}

pulsar_opened_packages:
  - java.base/java.io
  - java.base/java.lang
  - java.base/java.nio
  - java.base/java.util.zip
  - java.base/jdk.internal.misc
  - java.base/jdk.internal.platform
  - java.base/sun.net
  - java.management/sun.management
  - jdk.management/com.sun.management.internal

pulsar_server_options: >-
  {{ ['-Xms' ~ pulsar_heap, '-Xmx' ~ pulsar_heap, '-XX:MaxDirectMemorySize=' ~ pulsar_heap] + pulsar_common_options
     + pulsar_settings.jvmOptions | default(['-XX:+UseG1GC', '-XX:MaxGCPauseMillis=10']) }}

pulsar_zookeeper_peers: >-
  {{ dict(range(1, pulsar_quorum | length + 1) | map('string') | map('regex_replace', '^', 'server.')
     | zip(pulsar_quorum | map('regex_replace', '$', ':2888:3888'))) if pulsar_quorum | length > 1 else {} }}

pulsar_zookeeper_config:
  dataDir: "{{ disks_folders[-1] }}/zookeeper"
  clientPort: 2181
  clientPortAddress: "{{ base_address }}"
  tickTime: 2000
  initLimit: 10
  syncLimit: 5
  admin.enableServer: false

# With several disks, the first takes the journal and the others the ledgers.
pulsar_bookie_config:
  metadataServiceUri: metadata-store:zk:{{ pulsar_store }}
  advertisedAddress: "{{ base_address }}"
  bookiePort: 3181
  journalDirectories: "{{ disks_folders[0] }}/journal"
  ledgerDirectories: "{{ (disks_folders[1:] or disks_folders) | map('regex_replace', '$', '/ledgers') | join(',') }}"
  ledgerStorageClass: org.apache.bookkeeper.bookie.storage.ldb.DbLedgerStorage
  journalSyncData: true
  journalWriteData: true
  journalMaxGroupWaitMSec: 1
  journalMaxBackups: 0
  journalFormatVersionToWrite: 5
  fileInfoFormatVersionToWrite: 0
  journalAlignmentSize: 4096
  nettyMaxFrameSizeBytes: 5253120
  flushEntrylogBytes: 33554432
  readBufferSizeBytes: 4096
  httpServerEnabled: true
  httpServerClass: org.apache.bookkeeper.http.vertx.VertxHttpServer
  httpServerHost: "{{ base_address }}"
  httpServerPort: 8000

pulsar_broker_config:
  clusterName: testbed
  metadataStoreUrl: zk:{{ pulsar_store }}
  configurationMetadataStoreUrl: zk:{{ pulsar_store }}
  bindAddress: "{{ base_address }}"
  advertisedAddress: "{{ base_address }}"
  brokerServicePort: 6650
  webServicePort: 8088
  managedLedgerDefaultEnsembleSize: "{{ pulsar_copies }}"
  managedLedgerDefaultWriteQuorum: "{{ pulsar_copies }}"
  managedLedgerDefaultAckQuorum: "{{ pulsar_copies }}"
  # Moving or splitting a bundle would close its topics in the middle of a run.
  loadBalancerSheddingEnabled: false
  loadBalancerAutoBundleSplitEnabled: false
