# Apache RocketMQ, started on this machine for the run: one copy, acknowledged before it reaches the disk.
# To measure a cluster of your own, remove `local` and set namesrvAddr and clusterName.
name: rocketmq
driver: rocketmq

local:
  nodes: 1

namesrvAddr: localhost:9876
clusterName: DefaultCluster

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
