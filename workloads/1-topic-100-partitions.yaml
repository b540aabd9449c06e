# The first run to try: a rate that a laptop holds on any broker, measured for 20 s once it is steady.
topics: 1
partitionsPerTopic: 100
messageSize: 1024
producersPerTopic: 4
subscriptionsPerTopic: 1
consumerPerSubscription: 4
producerRate: 2000
testDuration: 20s
