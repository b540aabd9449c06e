# Eight producers write 8 KiB messages to one partition as fast as they can, and nothing reads them.
# With the warm-up, a fast broker stores tens of gigabytes, so bound its retention or check its free disk space.
topics: 1
partitionsPerTopic: 1
messageSize: 8192
producersPerTopic: 8
subscriptionsPerTopic: 0
producerRate: max
testDuration: 20s
