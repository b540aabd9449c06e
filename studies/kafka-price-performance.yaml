title: Kafka's performance for its price
about: >
  How many 8 KiB messages one Kafka broker takes for a cent, by instance type and JVM, on x86 and ARM in two clouds.
  The load runs on the broker's machine and the data stays in memory, so that the disk plays no part.
credit: DoubleCloud's study of Kafka's performance for its price.
versions: {kafka: 3.6.1}
testbed: [kafka-price-aws.yaml, kafka-price-gcp.yaml]
trials: 3

differences:
  - The load is Kafka's Java client, and the original's was a Go client. It shares the processor, so its cost is in every figure.
  - The broker runs on the machine itself, and the original's in a container with host networking.
  - At full size the prices are examples in US dollars, without GCP's sustained-use discount of up to 20%. The original's were in euros. Put your own in the testbed files.
assumptions:
  - Machines of four vCPUs, a heap of 2 GiB, and eight producers with acks=all and batches of up to 128 KiB that never wait.
  - A warm-up until the run is steady, a window of two minutes, and three trials.
  - The newer instances are m6a, m6i, m7a and m7g, and Corretto 21 is set against Corretto 17.

drivers:
  kafka:
    file: kafka.yaml
    set:
      driver.producerConfig.linger.ms: 0
      driver.local.brokerConfig:
        log.segment.bytes: 268435456
        log.retention.bytes: 1073741824
        log.retention.ms: 15000
        log.retention.check.interval.ms: 1000
        log.segment.delete.delay.ms: 0
        log.initial.task.delay.ms: 1000

local:
  trials: 2
  price: {currency: EUR, hourly: 0.207}
  set: {testDuration: 20s}
  differences:
    - There is one instance type, this machine, and it is given the original's price of an m6a, 0.207 euros an hour.
    - The JVMs are the oldest and the newest that are installed here, from Java 17 on.
    - The data is in Java's temporary folder, which may be on a disk.

experiments:
  messages-per-cent:
    about: Producers that wait for each acknowledgement, and producers that do not.
    workload: 1-partition-8-kib.yaml
    set: {testDuration: 2m}
    sweep:
      sendMode: [async, sync]
    local:
      jvms: [oldest, newest]
    charts: [prices, messagesPerCent]
    published:
      - label: m6a over m5a
        figure: messagesPerCent
        value: 2
        of: {instanceType: m6a.xlarge}
        over: {instanceType: m5a.xlarge}
      - label: m7g over m6a and m6i
        figure: messagesPerCent
        value: 1.39
        printed: up to 1.39 times
        of: {instanceType: m7g.xlarge}
        over: {instanceType: [m6a.xlarge, m6i.xlarge]}
        take: highest
      - label: t2a over m6g
        figure: messagesPerCent
        value: [1.05, 1.07]
        of: {instanceType: t2a-standard-4}
        over: {instanceType: m6g.xlarge}
      - label: Java 17 over Java 11
        figure: messagesPerCent
        value: [1.04, 1.08]
        of: {jvm: openjdk-17}
        over: {jvm: openjdk-11}
      - label: Corretto 21 over 17, on newer instances
        figure: messagesPerCent
        value: [1.1, 1.2]
        of: {jvm: corretto-21, instanceType: &newer [m6a.xlarge, m6i.xlarge, m7a.xlarge, m7g.xlarge]}
        over: {jvm: corretto-17, instanceType: *newer}
        local: {of: {jvm: newest}, over: {jvm: oldest}}
