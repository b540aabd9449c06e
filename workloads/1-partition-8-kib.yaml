# Eight producers write 8 KiB messages to one partition as fast as they can, and nothing reads them.
# A fast broker stores gigabytes in this time, so bound its retention or check its free disk space.
topics: 1
partitionsPerTopic: 1
messageSize: 8192
producersPerTopic: 8
subscriptionsPerTopic: 0
producerRate: max
warmupDuration: 10s
testDuration: 20s
