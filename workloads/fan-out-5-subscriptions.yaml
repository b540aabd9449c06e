# Every message is delivered five times, so the broker reads five times what it writes.
topics: 1
partitionsPerTopic: 8
messageSize: 1024
producersPerTopic: 2
subscriptionsPerTopic: 5
consumerPerSubscription: 2
producerRate: 1000
testDuration: 30s
