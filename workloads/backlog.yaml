# Builds 250 MiB of backlog, drains it while producing, and then measures the steady state.
name: backlog
partitionsPerTopic: 4
producersPerTopic: 2
consumerPerSubscription: 2
messageSize: 1024
producerRate: 10000
consumerBacklogSizeGB: 0.25
testDuration: 15s
