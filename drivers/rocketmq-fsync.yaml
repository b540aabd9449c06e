# Three copies: a message is on its master's disk, and written by one slave, before it is acknowledged.
name: rocketmq-fsync
driver: rocketmq

namesrvAddr: localhost:9876
clusterName: DefaultCluster

require:
  replicas: 3
  acknowledgedBy: 2
  fsync: true

shareProducers: false

autoBatch: true
batchCQ: true
batchMaxDelayMs: 1
batchMaxBytes: 131072

enableBackpressure: true
backpressureConcurrency: 128

# A stall then shows as latency, and not as failed sends after the client's 3 s.
sendMsgTimeout: 120000

# No message is large enough to be compressed.
compressMsgBodyOverHowmuch: 2147483647

pullBatchSize: 1024
