# Many quiet topics, each with its own producer and consumer, so that batching helps little.
topics: 50
partitionsPerTopic: 1
messageSize: 1024
producersPerTopic: 1
subscriptionsPerTopic: 1
consumerPerSubscription: 1
producerRate: 1000
testDuration: 30s
