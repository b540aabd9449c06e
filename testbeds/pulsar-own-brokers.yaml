# The machines of three-brokers.yaml for Pulsar's bookies, and three more for its brokers.
# Those have 21 GiB, so heap and direct memory are 8 GiB each, which is our assumption.
cloud: aws
region: us-west-2
lifetime: 2h

machines:
  broker: {count: 3, type: c5n.2xlarge, hourly: 0.432}
  storage: {count: 3, type: i3en.2xlarge, hourly: 0.904}
  coordination: {count: 3, type: m6i.large, hourly: 0.096}
  worker: {count: 4, type: c5n.2xlarge, hourly: 0.432}
  monitor: {type: m6i.large, hourly: 0.096}

disks: {layout: separate}
tuning: {profile: latency-performance}

brokers:
  pulsar: {heap: 8g}

run:
  drivers: [pulsar-throughput.yaml]
  workloads: [4-producers-4-consumers.yaml]
