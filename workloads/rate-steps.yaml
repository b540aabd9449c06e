# Latency against throughput in one run: four rates, ten seconds each.
partitionsPerTopic: 4
messageSize: 1024
producersPerTopic: 2
consumerPerSubscription: 2
rateSteps: [500, 1000, 2000, 4000]
testDuration: 40s
