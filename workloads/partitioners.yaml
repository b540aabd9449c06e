# Kafka's default partitioner against round-robin and the cost-aware one. For a Kafka driver file.
# `bin/speed partitioners` runs it with one of three brokers slowed. To add your own, list its jar
# under `jars` in the driver file and its class here.
topics: 1
partitionsPerTopic: 12
producersPerTopic: 2
subscriptionsPerTopic: 0
messageSize: 1024
producerRate: 2000
testDuration: 6s

sweep:
  driver.producerConfig.partitioner.class:
    - default
    - org.apache.kafka.clients.producer.RoundRobinPartitioner
    - io.brokerbench.partitioner.CostAwarePartitioner
