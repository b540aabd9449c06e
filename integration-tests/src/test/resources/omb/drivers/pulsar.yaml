name: Our Pulsar
driverClass: io.openmessaging.benchmark.driver.pulsar.PulsarBenchmarkDriver
client:
  httpUrl: http://127.0.0.1:8001
  serviceUrl: pulsar://127.0.0.1:6002
  namespacePrefix: trial/run
  persistence:
    ensembleSize: 4
    writeQuorum: 2
    ackQuorum: 1
  # A key with no value counts as absent.
  tlsTrustCertsFilePath:
  authentication:
    plugin:
    data:
producer:
  batchingMaxBytes: 50000
  pendingQueueSize: 0
consumer:
  subscriptionType: Failover
