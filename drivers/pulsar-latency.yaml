# A cluster at its lowest latency: three copies, acknowledged by two, each message sent at once with no batch.
name: pulsar-latency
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
  batchingEnabled: false

consumer:
  subscriptionType: Failover
  receiverQueueSize: 1000
  acknowledgement: cumulative
