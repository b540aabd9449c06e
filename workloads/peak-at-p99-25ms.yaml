# The highest rate at which 99% of messages arrive within 25 ms.
partitionsPerTopic: 4
messageSize: 1024
producersPerTopic: 2
consumerPerSubscription: 2
producerRate: 0
testDuration: 30s
thresholds:
  endToEndP99: 25ms
