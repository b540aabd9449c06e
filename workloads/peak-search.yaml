# The highest rate that holds with no growing backlog.
partitionsPerTopic: 4
messageSize: 1024
producersPerTopic: 2
consumerPerSubscription: 2
producerRate: 0
testDuration: 15s
