name: 2 topics / 3 partitions

topics: 2
partitionsPerTopic: 3
producersPerTopic: 2
subscriptionsPerTopic: 2
consumerPerSubscription: 1
keyDistributor: "KEY_ROUND_ROBIN"

# There is no such file, so the stock payload of that name is generated.
payloadFile: "payload/payload-1Kb.data"
messageSize: 1024

producerRate: 300
consumerBacklogSizeGB: 0
testDurationMinutes: 3
