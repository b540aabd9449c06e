# Kafka on three machines with local SSDs. Give your project with --set project=ID. The prices are examples: put in today's.
cloud: gcp
region: us-central1
lifetime: 4h

machines:
  broker: {count: 3, type: n2-highmem-8, localSsds: 2, hourly: 0.61}
  worker: {count: 4, type: n2-standard-8, hourly: 0.39}
  monitor: {type: n2-standard-2, hourly: 0.10}

brokers:
  kafka:

run:
  drivers: [kafka-throughput.yaml]
  workloads: [cluster-200k.yaml]
