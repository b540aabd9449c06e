# The machines of three-brokers.yaml, with Pulsar's journal and ledgers on one RAID 0 of both disks.
cloud: aws
region: us-west-2
lifetime: 2h

machines:
  broker: {count: 3, type: i3en.2xlarge, hourly: 0.904}
  coordination: {count: 3, type: m6i.large, hourly: 0.096}
  worker: {count: 4, type: c5n.2xlarge, hourly: 0.432}
  monitor: {type: m6i.large, hourly: 0.096}

disks: {layout: raid0}
tuning: {profile: latency-performance}

brokers:
  pulsar: {heap: 12g}

run:
  drivers: [pulsar-throughput.yaml]
  workloads: [4-producers-4-consumers.yaml]
