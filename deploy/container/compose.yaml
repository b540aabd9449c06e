# Two workers and one run. docs/deployment.md says how to point it at a broker.
name: brokerbench

x-common: &common
  image: brokerbench
  pull_policy: build
  build:
    context: ../..
    dockerfile: deploy/container/Containerfile
  init: true
  environment:
    BROKERBENCH_TOKEN: ${BROKERBENCH_TOKEN:?set BROKERBENCH_TOKEN to a long random text}

x-worker: &worker
  <<: *common
  healthcheck:
    test: [CMD, bash, -c, ": < /dev/tcp/127.0.0.1/8080"]
    interval: 2s
    retries: 30

services:
  worker-0: *worker
  worker-1: *worker
  coordinator:
    <<: *common
    depends_on:
      worker-0: {condition: service_healthy}
      worker-1: {condition: service_healthy}
    entrypoint: [benchmark, run, --workers, "worker-0:8080,worker-1:8080"]
    command: [--drivers, sim.yaml, 1-topic-100-partitions.yaml]
    stop_grace_period: 2m
    volumes:
      - results:/results

volumes:
  results:
