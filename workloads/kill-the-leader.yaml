# How long is a partition away when its leader dies, and is anything lost? For drivers/kafka-replicated.yaml.
name: kill-the-leader
topics: 1
partitionsPerTopic: 3
messageSize: 1024
producerRate: 2000
testDuration: 60s

events:
  - {at: 10s, action: kill, node: leader}
  - {at: 35s, action: restart}

# Sends may fail while the node is away. They are counted, and do not fail the run.
maxFailedRatio: 1
