# Keys spread each producer's messages over all partitions, which makes batches smaller.
topics: 1
partitionsPerTopic: 16
keyDistributor: KEY_ROUND_ROBIN
messageSize: 1024
producersPerTopic: 4
subscriptionsPerTopic: 1
consumerPerSubscription: 4
producerRate: 2000
testDuration: 30s
