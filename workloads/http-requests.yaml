# 5,000 requests a second, at a constant rate.
subscriptionsPerTopic: 0
messageSize: 256
producerRate: 5000
warmupDuration: 5s
testDuration: 30s
