# Three copies, two written before the acknowledgement, in no order; each message is sent at once and alone.
name: rocketmq-latency
driver: rocketmq

namesrvAddr: localhost:9876
clusterName: DefaultCluster

require:
  replicas: 3
  acknowledgedBy: 2

shareProducers: false

autoBatch: false

enableBackpressure: true
backpressureConcurrency: 256

# A stall then shows as latency, and not as failed sends after the client's 3 s.
sendMsgTimeout: 120000

# No message is large enough to be compressed.
compressMsgBodyOverHowmuch: 2147483647

pullBatchSize: 1024
