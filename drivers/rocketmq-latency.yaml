# The lowest latency: each message is sent at once and alone, with no order and the brokers' own durability.
name: rocketmq-latency
driver: rocketmq

namesrvAddr: localhost:9876
clusterName: DefaultCluster

shareProducers: false

autoBatch: false

enableBackpressure: true
backpressureConcurrency: 256

# No message is large enough to be compressed.
compressMsgBodyOverHowmuch: 2147483647

pullBatchSize: 1024
