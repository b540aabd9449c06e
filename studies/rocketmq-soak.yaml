title: Ten hours of RocketMQ
about: >
  One broker with asynchronous flush under 44 senders of 2 KiB messages, with every machine watched for the whole time.
  A search then finds the safe rate: the highest at which the disk is at most 75% busy and the load at most one a core.
credit: a ten-hour soak test of RocketMQ.
testbed: rocketmq-soak.yaml

differences:
  - The original's machines had 24 cores and 48 GB, and its broker RAID 10. The study's testbed gives it one NVMe disk.
  - The original was limited by its 1 Gbit/s link. At full size the network is faster, so something else will set the limit.
  - Latency runs from the send to the consumer, and the original's from when a message was stored.
  - Each of the 44 senders is a producer of its own, on a client that its worker shares. The original had 44 threads on two producers.
  - Pauses of the garbage collector are read from the JVM and not from its log, and a full collection is not told from others.
assumptions:
  - The senders are synchronous, and the topic has four queues.
  - The broker deletes messages after an hour, and sooner if its disk fills.
  - Each run warms up until it is steady.

drivers:
  rocketmq:
    file: rocketmq.yaml
    set:
      driver.communicationMode: sync
      driver.autoBatch: false
      driver.batchCQ: false
      driver.enableBackpressure: false
      driver.batchMaxDelayMs:
      driver.batchMaxBytes:
      driver.backpressureConcurrency:
      driver.local.brokerConfig: {flushDiskType: ASYNC_FLUSH, fileReservedTime: 1, deleteWhen: "00;01;02;03;04;05;06;07;08;09;10;11;12;13;14;15;16;17;18;19;20;21;22;23"}

local:
  differences:
    - A minute is no soak test. It cannot show a leak, a full disk or a drift.
    - The search's steps are too short for the load average, so it is bounded by 90% of the CPU. The senders count against that.

experiments:
  soak:
    about: The senders go as fast as their acknowledgements come.
    workload: 44-senders-sync.yaml
    set: {testDuration: 10h}
    local:
      set: {testDuration: 1m}
    charts: [course, machines]
    published:
      - {label: Throughput, figure: publishRate, value: 16000}
      - {label: Mean time to the consumer, figure: endToEndMean, value: 1300}
      - label: Traffic of the broker's link
        figure: brokerNetworkMiBPerSec
        value: 95
        printed: about 100 MB/s
        note: That is about 95 MiB/s. Ours is the busier direction of the busiest interface, which on one machine is the loopback.
      - {label: Disk utilisation, figure: brokerDiskPercent, value: 40}
      - {label: Writes to the disk, figure: brokerDiskMiBPerSec, value: 66.8, printed: 70 MB/s}
      - {label: Highest load, figure: brokerLoad, value: 3}
      - {label: Longest GC pause, figure: brokerLongestPause, printed: no full GC}

  safe-rate:
    about: The original defines this rate, and gives no figure for it.
    workload: 44-senders-sync.yaml
    set:
      producerRate: 0
      testDuration: 10m
      thresholds: {diskUtilisation: 75%, loadPerCore: 1}
    local:
      set:
        testDuration: 15s
        searchStepDuration: 6s
        searchStartRate: 250
        thresholds: {loadPerCore: null, cpuUtilisation: 90%}
    charts: [latencyByRate, peakRate]
