# 5,000 requests a second, at a constant rate.
subscriptionsPerTopic: 0
messageSize: 256
producerRate: 5000
testDuration: 30s
