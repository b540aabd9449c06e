# The load of Confluent's comparison of Kafka, Pulsar and RabbitMQ (2020), for a real cluster.
topics: 1
partitionsPerTopic: 100
messageSize: 1024
producersPerTopic: 4
subscriptionsPerTopic: 1
consumerPerSubscription: 4
producerRate: 200000
testDuration: 10m
