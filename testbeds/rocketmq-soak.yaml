# A ten-hour test of one RocketMQ broker, with the kernel settings of the published soak test. That ran on
# machines of 24 cores and 48 GB; these types are our assumption, and the prices are examples.
cloud: aws
region: us-west-2
lifetime: 14h

machines:
  broker: {count: 1, type: c5d.9xlarge, hourly: 1.728}
  coordination: {count: 1, type: m6i.large, hourly: 0.096}
  worker: {count: 4, type: c5n.2xlarge, hourly: 0.432}
  monitor: {type: m6i.large, hourly: 0.096}

disks: {layout: separate, scheduler: mq-deadline}

tuning:
  openFiles: 1000000
  sysctl:
    vm.overcommit_memory: 1
    vm.min_free_kbytes: 5000000
    vm.zone_reclaim_mode: 0
    vm.max_map_count: 655360
    vm.dirty_background_ratio: 50
    vm.dirty_ratio: 50
    vm.page-cluster: 3
    vm.dirty_writeback_centisecs: 360000
    vm.swappiness: 10

brokers:
  rocketmq:
    heap: 4g
    brokerConfig: {flushDiskType: ASYNC_FLUSH}

# The study's length is --set testDuration=10h.
run:
  workloads: [44-senders-sync.yaml]
