# The highest rate that holds with no growing backlog. It takes about two minutes.
partitionsPerTopic: 4
messageSize: 1024
producersPerTopic: 2
consumerPerSubscription: 2
producerRate: 0
warmupDuration: 5s
testDuration: 15s
