# Kafka on three machines with NVMe disks. The prices are examples: put in today's.
cloud: aws
region: us-west-2
lifetime: 4h

machines:
  broker: {count: 3, type: i3en.2xlarge, hourly: 0.904}
  worker: {count: 4, type: c5n.2xlarge, hourly: 0.432}
  monitor: {type: m6i.large, hourly: 0.096}

brokers:
  kafka:

run:
  drivers: [kafka-throughput.yaml]
  workloads: [cluster-200k.yaml]
