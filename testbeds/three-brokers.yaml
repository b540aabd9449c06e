# The machines of Confluent's comparison of Kafka, Pulsar and RabbitMQ (2020), with today's releases.
# The types of all but the brokers are our assumption, and the prices are examples.
cloud: aws
region: us-west-2
lifetime: 24h

machines:
  broker: {count: 3, type: i3en.2xlarge, hourly: 0.904}
  coordination: {count: 3, type: m6i.large, hourly: 0.096}
  worker: {count: 4, type: c5n.2xlarge, hourly: 0.432}
  monitor: {type: m6i.large, hourly: 0.096}

# Pulsar's journal and its ledgers get a disk each.
disks: {layout: separate}
tuning: {profile: latency-performance}

brokers:
  kafka:
  pulsar: {heap: 12g}
  rabbitmq:

run:
  drivers: [kafka-throughput.yaml, pulsar-throughput.yaml, rabbitmq-throughput.yaml]
  workloads: [cluster-200k.yaml]
