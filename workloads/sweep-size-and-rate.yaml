# How latency depends on message size and rate: six cells, one result each. Add --trials 3 for error bars.
topics: 1
partitionsPerTopic: 4
producersPerTopic: 1
subscriptionsPerTopic: 1
consumerPerSubscription: 1
testDuration: 15s

sweep:
  messageSize: [100, 1024]
  producerRate: [1000, 5000, 20000]
