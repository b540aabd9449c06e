# Every message is on its master's disk before it is acknowledged; brokers without SYNC_FLUSH are refused.
name: rocketmq-fsync
driver: rocketmq

namesrvAddr: localhost:9876
clusterName: DefaultCluster

# Add `replicas: 2` and `acknowledgedBy: 2` to require a synchronous slave as well.
require:
  fsync: true

shareProducers: false

autoBatch: true
batchCQ: true
batchMaxDelayMs: 1
batchMaxBytes: 131072

enableBackpressure: true
backpressureConcurrency: 128

# No message is large enough to be compressed.
compressMsgBodyOverHowmuch: 2147483647

pullBatchSize: 1024
