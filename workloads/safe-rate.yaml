# The highest rate that leaves the broker's machines room: disks three quarters busy, and a load of one a core.
partitionsPerTopic: 4
messageSize: 1024
producersPerTopic: 2
consumerPerSubscription: 2
producerRate: 0
testDuration: 1m
thresholds:
  diskUtilisation: 75%
  loadPerCore: 1
