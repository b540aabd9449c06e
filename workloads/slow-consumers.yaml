# Each consumer takes 2 ms over a message, so the two can read 1,000 a second.
name: slow-consumers
partitionsPerTopic: 4
producersPerTopic: 2
consumerPerSubscription: 2
messageSize: 1024
producerRate: 700
consumerProcessingDelay: 2ms
testDuration: 20s
