# Mostly small messages, with a few large ones among them.
partitionsPerTopic: 4
messageSizes:
  200: 90
  4096: 9
  65536: 1
producersPerTopic: 2
consumerPerSubscription: 2
producerRate: 2000
testDuration: 30s
