# One CometD server and four load machines, as in the CometD 2 chat benchmark with up to 20,000 long-polling clients.
# The types and the heap are our assumption, the release is that of the driver, and the prices are examples.
cloud: aws
region: us-west-2
lifetime: 14h

machines:
  broker: {count: 1, type: c6i.2xlarge, hourly: 0.34}
  worker: {count: 4, type: c6i.2xlarge, hourly: 0.34}
  monitor: {type: m6i.large, hourly: 0.096}

# CometD stores nothing, and this type has no disks of its own.
disks: {layout: root}

brokers:
  cometd: {heap: 8g}

run:
  drivers: [cometd-long-polling.yaml]
  workloads: [chat-curves.yaml]
