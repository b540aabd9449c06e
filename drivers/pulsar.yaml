# Promises one copy, forced to disk before the acknowledgement, in order, on a Pulsar started on this machine.
# To measure a cluster of your own, remove `local` and set serviceUrl and httpUrl.
name: pulsar
driver: pulsar

local: true

client:
  serviceUrl: pulsar://localhost:6650
  httpUrl: http://localhost:8080
  ioThreads: 2
  connectionsPerBroker: 2
  persistence:
    ensembleSize: 1
    writeQuorum: 1
    ackQuorum: 1

producer:
  batchingMaxPublishDelayMs: 1
  batchingMaxBytes: 131072

consumer:
  subscriptionType: Failover
  receiverQueueSize: 1000
  acknowledgement: cumulative
