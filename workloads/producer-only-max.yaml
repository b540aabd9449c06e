# Write throughput: producers send as fast as the broker takes messages, and nothing reads them.
# With the warm-up, a fast broker stores tens of gigabytes, so check its free disk space.
topics: 1
partitionsPerTopic: 16
messageSize: 1024
producersPerTopic: 4
subscriptionsPerTopic: 0
producerRate: max
testDuration: 20s
