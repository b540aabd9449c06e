# Promises one copy, acknowledged from the page cache and in order: Apache Kafka, started on this machine.
# To measure a cluster of your own, remove `local` and set bootstrap.servers.
name: kafka
driver: kafka

local:
  nodes: 1

replicationFactor: 1

commonConfig: |
  bootstrap.servers=localhost:9092

producerConfig: |
  acks=all
  linger.ms=1
  batch.size=131072

consumerConfig: |
  enable.auto.commit=false
