# Traffic as from many independent users: random arrivals, and a few hot keys.
partitionsPerTopic: 4
messageSize: 1024
producersPerTopic: 2
consumerPerSubscription: 2
producerRate: 2000
arrivals: poisson
keyDistributor: ZIPF
keyCount: 1000
testDuration: 30s
