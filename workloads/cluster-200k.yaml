# For a real cluster with several workers: about 200 MB a second, long enough to meet log rolls
# and garbage collections. For each replica it writes about 120 GB, and 12 GB more for each minute of warm-up.
topics: 1
partitionsPerTopic: 100
messageSize: 1024
producersPerTopic: 16
subscriptionsPerTopic: 1
consumerPerSubscription: 16
producerRate: 200000
testDuration: 10m
