# Builds 500 MiB of backlog as fast as it can, stops the producers, and times the consumers alone.
name: consumer-only-backlog
partitionsPerTopic: 4
producersPerTopic: 2
consumerPerSubscription: 2
messageSize: 1024
producerRate: max
consumerBacklogSizeGB: 0.5
consumerOnly: true
testDuration: 15s
