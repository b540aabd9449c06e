# The load of partitioners.yaml, with every 10 or 100 consecutive messages of a producer on one partition.
# For a Kafka driver file.
topics: 1
partitionsPerTopic: 12
producersPerTopic: 2
subscriptionsPerTopic: 0
messageSize: 1024
producerRate: 2000
testDuration: 6s

sweep:
  driver.producerConfig.partitioner.class: [io.brokerbench.partitioner.CostAwarePartitioner]
  driver.producerConfig.cost.aware.group.size: [10, 100]
