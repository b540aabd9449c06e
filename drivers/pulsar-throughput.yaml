# A cluster at its highest rate: three copies, acknowledged by two, in batches of up to 1 MiB or 10 ms.
name: pulsar-throughput
driver: pulsar

client:
  serviceUrl: pulsar://localhost:6650
  httpUrl: http://localhost:8080
  # Name each bookie's HTTP server here, and the result says whether the journals are forced to disk.
  bookieHttpUrls:
  persistence:
    ensembleSize: 3
    writeQuorum: 3
    ackQuorum: 2

producer:
  batchingMaxPublishDelayMs: 10
  batchingMaxBytes: 1048576

consumer:
  subscriptionType: Failover
  receiverQueueSize: 10000
  acknowledgement: cumulative
