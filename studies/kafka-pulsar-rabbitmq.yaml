title: Kafka, Pulsar and RabbitMQ
about: >
  How much each broker carries with three copies of every 1 KiB message, and how long a message takes at a rate that it holds.
  The original was made by Kafka's vendor, and Pulsar's vendor disputed it because the durability settings were unequal.
  They are unequal here in the same way, and each experiment's fairness check names how.
credit: Confluent's comparison of Kafka, Pulsar and RabbitMQ (2020).
versions: {kafka: "2.6", pulsar: "2.6", rabbitmq: 3.8.5}
testbed: three-brokers.yaml

differences:
  - Kafka keeps its metadata in controllers of its own, where the original had ZooKeeper.
  - RabbitMQ 4 has no mirrored queues, so rabbitmq-mirrored needs a 3.x server, such as Debian 12's.
  - The original ran on Java 11, which today's Kafka and Pulsar do not accept.
  - The original gave every system the same number of TCP connections. Here each client opens what its driver file says.
  - Latency counts from when a message was due. The original counted from the actual send, which leaves out a sender's delay.
  - RabbitMQ is left out of the producer-only and consumer-only runs, since queues of that length measure its paging.
  - Payloads are random bytes, and a run holds at most maxInFlight unacknowledged messages.
assumptions:
  - A warm-up until the run is steady, and one trial. The ten-minute window is that of the original's workload files.
  - Pulsar's batches wait 1 ms in the latency experiment, and each Kafka producer has a buffer of 256 MiB.
  - RabbitMQ confirms each message, and a mirrored queue has three copies.
  - The batch sizes are tried with and without fsync, at the highest rate. The backlog is 100 GiB.
  - The machines of workers, controllers and ZooKeeper, and all prices, are those of the testbed files.

drivers:
  kafka:
    file: kafka-throughput.yaml
    set: &kafka
      driver.producerConfig.linger.ms: 10
      driver.producerConfig.batch.size: 1048576
      driver.producerConfig.buffer.memory: 268435456
      driver.consumerConfig.fetch.min.bytes: 1
    local: &one-kafka
      set: {driver.replicationFactor: 1, driver.topicConfig.min.insync.replicas: 1}
  kafka-fsync:
    file: kafka-throughput.yaml
    set:
      <<: *kafka
      driver.topicConfig.flush.messages: 1
      driver.topicConfig.flush.ms: 0
    local: *one-kafka
  kafka-1ms:
    file: kafka-throughput.yaml
    set:
      <<: *kafka
      driver.producerConfig.linger.ms: 1
    local: *one-kafka
  kafka-fsync-1ms:
    file: kafka-throughput.yaml
    set:
      <<: *kafka
      driver.producerConfig.linger.ms: 1
      driver.topicConfig.flush.messages: 1
      driver.topicConfig.flush.ms: 0
    local: *one-kafka
  pulsar:
    file: pulsar-throughput.yaml
    set:
      driver.producer.batchingMaxPublishDelayMs: 50
      driver.local.brokerConfig.journalSyncData: true
    local: &one-pulsar
      set:
        driver.client.persistence: {ensembleSize: 1, writeQuorum: 1, ackQuorum: 1}
  pulsar-1ms:
    file: pulsar-throughput.yaml
    set:
      driver.producer.batchingMaxPublishDelayMs: 1
      driver.local.brokerConfig.journalSyncData: true
    local: *one-pulsar
  rabbitmq:
    file: rabbitmq.yaml
    set: &rabbitmq {partitionsPerTopic: 24, producerRate: 30000, driver.autoAck: true}
  rabbitmq-mirrored:
    file: rabbitmq-throughput.yaml
    set: {<<: *rabbitmq, driver.queueType: CLASSIC, driver.replicas: 3}

local:
  set: {partitionsPerTopic: 8, testDuration: 10s}
  differences:
    - Each broker is one node with one copy, so nothing is replicated or mirrored.

experiments:
  throughput:
    about: Fixed rates up to more than any of the brokers carries.
    workload: 4-producers-4-consumers.yaml
    drivers: [kafka, kafka-fsync, pulsar, rabbitmq, rabbitmq-mirrored]
    set: {maxInFlight: 500000}
    sweep:
      producerRate: [10000, 50000, 100000, 200000, 500000, 1000000]
    local:
      drivers: [kafka, pulsar, rabbitmq]
      set: {maxInFlight: 100000}
      sweep:
        producerRate: [5000, 1000000]
    charts: [latencyByRate, publishMiBPerSec, endToEndP99]
    published:
      - label: Kafka's highest throughput
        figure: publishMiBPerSec
        value: 605
        of: {driver: kafka}
        take: highest
        note: >
          Printed as MB/s. The original's raw results show that all three are means of overloaded runs, with a p99 of 1,553, 705 and 1,959 ms.
          So they stand beside the highest of the fixed rates, and not beside the stable peak.
      - {label: Pulsar's highest throughput, figure: publishMiBPerSec, value: 305, of: {driver: pulsar}, take: highest}
      - label: RabbitMQ's highest throughput, mirrored
        figure: publishMiBPerSec
        value: 38
        of: {driver: rabbitmq-mirrored}
        take: highest
        local: {of: {driver: rabbitmq}}

  latency:
    about: End-to-end latency with batches that wait 1 ms. At full size Kafka and Pulsar get 200,000 msg/s, and RabbitMQ 30,000.
    workload: 4-producers-4-consumers.yaml
    drivers: [kafka-1ms, kafka-fsync-1ms, pulsar-1ms, rabbitmq, rabbitmq-mirrored]
    local:
      drivers: [kafka-1ms, pulsar-1ms, rabbitmq]
      set: {producerRate: 1000}
    charts: [endToEndP99, percentiles]
    published:
      - label: Kafka's p99 at 200,000 msg/s
        figure: endToEndP99
        value: 5
        of: {driver: kafka-1ms}
        local: {of: {driver: kafka-1ms}}
      - label: Pulsar's p99 at 200,000 msg/s
        figure: endToEndP99
        value: 25
        of: {driver: pulsar-1ms}
        local: {of: {driver: pulsar-1ms}}
      - label: RabbitMQ's p99 at 30,000 msg/s, mirrored
        figure: endToEndP99
        value: 1
        of: {driver: rabbitmq-mirrored}
        local: {of: {driver: rabbitmq}}

  stable-peak:
    about: The highest rate with no growing backlog.
    workload: 4-producers-4-consumers.yaml
    drivers: [kafka, pulsar, rabbitmq-mirrored]
    set: {producerRate: 0, searchStartRate: 10000}
    local: {skip: Three searches would take the study past 25 minutes.}
    charts: [latencyByRate, peakRate]

  batch-sizes:
    about: What Kafka's batch size does to the cost of fsync.
    workload: 4-producers-4-consumers.yaml
    drivers: [kafka, kafka-fsync]
    set: {producerRate: max}
    sweep:
      driver.producerConfig.batch.size: [1024, 10240, 102400, 1048576]
    local:
      drivers: [kafka-fsync]
      set: {maxInFlight: 10000}
      sweep:
        driver.producerConfig.batch.size: [1024, 1048576]
    charts: [publishMiBPerSec, brokerDiskPercent]

  producer-only:
    about: Writing as fast as the broker takes it, with no consumer.
    workload: 4-producers-4-consumers.yaml
    drivers: [kafka, pulsar]
    set: {producerRate: max, subscriptionsPerTopic: 0}
    charts: [publishMiBPerSec, rateOverTime]

  consumer-only:
    about: Reading a backlog with no producer.
    workload: 4-producers-4-consumers.yaml
    drivers: [kafka, pulsar]
    set: {producerRate: max, consumerOnly: true, consumerBacklogSizeGB: 100}
    local:
      set: {consumerBacklogSizeGB: 0.5}
    charts: [drainMiBPerSec]

  pulsar-layouts:
    about: Pulsar on RAID 0, and with its brokers on machines of their own. The throughput experiment has a disk each for journal and ledgers.
    workload: 4-producers-4-consumers.yaml
    testbed: [pulsar-raid0.yaml, pulsar-own-brokers.yaml]
    drivers: [pulsar]
    set: {maxInFlight: 500000}
    sweep:
      producerRate: [200000, 500000, 1000000]
    local: {skip: It compares machines and disks.}
    charts: [publishMiBPerSec, endToEndP99]
    published:
      - label: Pulsar's highest throughput on RAID 0
        figure: publishMiBPerSec
        value: 340
        printed: about 340 MiB/s
        of: {testbed: pulsar-raid0}
        take: highest
        note: So says the article. Its raw result gives 213.
