name: Our Kafka
driverClass: io.openmessaging.benchmark.driver.kafka.KafkaBenchmarkDriver
reset: false
replicationFactor: 5

# Each block is the text of a properties file.
commonConfig: |
  bootstrap.servers=127.0.0.1:9001,127.0.0.1:9002
producerConfig: |
  # A comment inside a block
  linger.ms = 7
  acks=all
consumerConfig: |
  enable.auto.commit=false
topicConfig: |
  min.insync.replicas=4
