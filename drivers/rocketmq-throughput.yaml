# Three copies, two written before the acknowledgement, in no order, in large batches that wait up to 10 ms.
name: rocketmq-throughput
driver: rocketmq

namesrvAddr: localhost:9876
clusterName: DefaultCluster

require:
  replicas: 3
  acknowledgedBy: 2

shareProducers: false

autoBatch: true
batchCQ: true
batchMaxDelayMs: 10
batchMaxBytes: 262144
totalBatchMaxBytes: 67108864

# A broker refuses sends that have queued for 200 ms, so few large batches are in flight.
enableBackpressure: true
backpressureConcurrency: 32

# A stall then shows as latency, and not as failed sends after the client's 3 s.
sendMsgTimeout: 120000

# No message is large enough to be compressed.
compressMsgBodyOverHowmuch: 2147483647

pullBatchSize: 1024
