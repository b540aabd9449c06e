# The broker's latency floor: small messages at a low rate, with nothing to queue behind.
topics: 1
partitionsPerTopic: 1
messageSize: 100
producersPerTopic: 1
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producerRate: 1000
testDuration: 30s
