# For a real cluster with several workers: about 200 MB a second, long enough to meet log rolls
# and garbage collections. It writes about 150 GB for each replica.
topics: 1
partitionsPerTopic: 100
messageSize: 1024
producersPerTopic: 16
subscriptionsPerTopic: 1
consumerPerSubscription: 16
producerRate: 200000
warmupDuration: 2m
testDuration: 10m
