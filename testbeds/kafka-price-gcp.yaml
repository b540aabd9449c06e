# The GCP cells of DoubleCloud's study of Kafka's performance for its price: one broker that shares its
# machine with the load, and keeps its data in memory. Give your project with --set testbed.project=ID.
# The size is our assumption, and the prices are examples.
cloud: gcp
region: us-central1
os: ubuntu-24.04
placementGroup: false
lifetime: 9h

machines:
  broker: {count: 1}
  worker: {shares: broker}
  monitor: {count: 0}

disks: {layout: tmpfs, tmpfsSize: 50%}

brokers:
  kafka:
    version: 3.6.1
    heap: 2g
    brokerConfig:
      log.segment.bytes: 268435456
      log.retention.bytes: 1073741824
      log.retention.ms: 15000
      log.retention.check.interval.ms: 1000
      log.segment.delete.delay.ms: 0
      log.initial.task.delay.ms: 1000

matrix:
  instanceTypes:
    n2-standard-4: 0.194
    t2a-standard-4: 0.154
  jvms: [openjdk-11, openjdk-17, corretto-11, corretto-17, corretto-21]
