# 44 producers that each wait for their acknowledgement, as fast as they can. Its latency is closed-loop.
partitionsPerTopic: 4
messageSize: 2048
producersPerTopic: 44
consumerPerSubscription: 2
sendMode: sync
producerRate: max
testDuration: 20s
