# Write throughput: producers send as fast as the broker takes messages, and nothing reads them.
# A fast broker stores gigabytes in this time, so check its free disk space.
topics: 1
partitionsPerTopic: 16
messageSize: 1024
producersPerTopic: 4
subscriptionsPerTopic: 0
producerRate: max
warmupDuration: 5s
testDuration: 20s
