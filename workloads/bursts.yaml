# 500 messages at once, every half second.
partitionsPerTopic: 4
messageSize: 1024
producersPerTopic: 2
consumerPerSubscription: 2
burstSize: 500
burstEvery: 500ms
testDuration: 30s
