name: Our RocketMQ
driverClass: io.openmessaging.benchmark.driver.rocketmq.RocketMQBenchmarkDriver
namesrvAddr: 127.0.0.1:9003
clusterName: Trial
enableBackpressure: true
backpressureConcurrency: 300
accessKey:
secretKey:
