# A node dies while the other two lag behind it. What it alone had acknowledged is lost.
# For drivers/kafka-replicated.yaml, where only acks=all should come through whole.
name: lose-the-tail
topics: 1
partitionsPerTopic: 3
keyDistributor: KEY_ROUND_ROBIN
messageSize: 1024
producerRate: 2000
testDuration: 40s

events:
  - {at: 5s, action: pause, node: 2}
  - {at: 5s, action: pause, node: 3}
  - {at: 6s, action: kill, node: 1}
  - {at: 6s, action: resume, node: 2}
  - {at: 6s, action: resume, node: 3}

maxFailedRatio: 1

sweep:
  driver.producerConfig.acks: [all, 1, 0]
