# Promises one copy, acknowledged from the page cache and in order, on three brokers started on this machine.
# With one copy a request waits for its own broker only, so a partitioner can avoid a slow one.
name: kafka-three-nodes
driver: kafka

local:
  nodes: 3

replicationFactor: 1

# The defaults of a 4.x client.
producerConfig: |
  acks=all
  linger.ms=5
  batch.size=16384
