title: A cost-aware Kafka partitioner, and interdependent groups
about: >
  Twelve producers write 10 KiB messages through a partitioner that sends less to slower brokers.
  It keeps each run of 1, 10 or 100 messages on one partition. Kafka's own partitioner stands beside it.
credit: the Astraea project's study of its StrictCostDispatcher.
versions: {kafka: 3.2.1}
testbed: kafka-partitioner.yaml
trials: 3

differences:
  - The partitioner is ours, written from the description. It keeps a keyed message on its key's partition; these messages have no keys.
  - The runs with Kafka's own partitioner are our addition.
assumptions:
  - No broker is slowed, so there is little for the weights to act on.
  - One copy of each message, acks=all, and batches of up to 128 KiB that wait 5 ms.
  - The producers send as fast as the brokers take it, so latency is mostly the wait in the producer's buffer.
  - A warm-up until the run is steady, three trials, and a retention that keeps the disks from filling.

drivers:
  default:
    file: kafka-three-nodes.yaml
  groups-of-1:
    file: kafka-three-nodes.yaml
    set: &cost-aware
      driver.producerConfig.partitioner.class: io.brokerbench.partitioner.CostAwarePartitioner
  groups-of-10:
    file: kafka-three-nodes.yaml
    set: {<<: *cost-aware, driver.producerConfig.cost.aware.group.size: 10}
  groups-of-100:
    file: kafka-three-nodes.yaml
    set: {<<: *cost-aware, driver.producerConfig.cost.aware.group.size: 100}

local:
  trials: 2
  set:
    partitionsPerTopic: 12
    producersPerTopic: 3
    testDuration: 15s
    driver.topicConfig: {retention.bytes: 134217728, segment.bytes: 67108864}
    driver.local.brokerConfig.log.retention.check.interval.ms: 1000
  differences:
    - Three brokers that share the processors are all equally slow.

experiments:
  groups:
    workload: producer-only-max.yaml
    set:
      partitionsPerTopic: 60
      producersPerTopic: 12
      messageSize: 10240
      testDuration: 30m
      driver.producerConfig.batch.size: 131072
      driver.topicConfig.retention.bytes: 8589934592
      driver.local.brokerConfig:
        log.retention.check.interval.ms: 10000
        log.segment.delete.delay.ms: 0
        log.initial.task.delay.ms: 1000
    charts: [publishMiBPerSec, rateOverTime, percentiles]
    published:
      - label: Throughput, with each group size
        figure: publishMiBPerSec
        value: 2000
        printed: over 2,000 MiB/s
        of: {driver: [groups-of-1, groups-of-10, groups-of-100]}
      - label: Throughput with groups over without
        figure: publishMiBPerSec
        value: 1.11
        printed: about 1.11 times
        of: &grouped {driver: [groups-of-10, groups-of-100]}
        over: {driver: groups-of-1}
      - label: Mean latency with groups over without
        figure: publishMean
        printed: below 1
        of: *grouped
        over: {driver: groups-of-1}
