# The most messages a second: large batches that wait up to 10 ms, no order, and the brokers' own durability.
name: rocketmq-throughput
driver: rocketmq

namesrvAddr: localhost:9876
clusterName: DefaultCluster

shareProducers: false

autoBatch: true
batchCQ: true
batchMaxDelayMs: 10
batchMaxBytes: 262144
totalBatchMaxBytes: 67108864

# A broker refuses sends that have queued for 200 ms, so few large batches are in flight.
enableBackpressure: true
backpressureConcurrency: 32

# No message is large enough to be compressed.
compressMsgBodyOverHowmuch: 2147483647

pullBatchSize: 1024
