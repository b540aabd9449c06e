# Three brokers and three client machines at 10 Gbit/s, as in Astraea's study of a cost-aware partitioner.
# The types and the release are our assumption, and the prices are examples.
cloud: aws
region: us-west-2
lifetime: 10h

machines:
  broker: {count: 3, type: m5d.8xlarge, hourly: 1.808}
  worker: {count: 3, type: m5.8xlarge, hourly: 1.536}
  monitor: {type: m6i.large, hourly: 0.096}

brokers:
  kafka:

run:
  workloads: [interdependent-groups.yaml]
