# A rate that rises evenly through the window.
partitionsPerTopic: 4
messageSize: 1024
producersPerTopic: 2
consumerPerSubscription: 2
producerRate: 500
rampTo: 5000
testDuration: 50s
