# Adds messages to a topic that is there already. Name yours with --set existingProduceTopicList=NAME.
name: producer-only-existing
existingProduceTopicList: [orders]
producersPerTopic: 2
messageSize: 1024
producerRate: 2000
testDuration: 20s
