name: A backlog of partly random messages
messageSize: 400
useRandomizedPayloads: true
randomBytesRatio: 0.25
randomizedPayloadPoolSize: 50
producerRate: 20000
consumerBacklogSizeGB: 2
warmupDurationMinutes: 4
testDurationMinutes: 1
