# Reads a topic that is there already, from its oldest message. Name yours with --set existingConsumeTopicList=NAME.
name: consumer-only-existing
existingConsumeTopicList: [orders]
consumerPerSubscription: 2
testDuration: 10s
