# Streams with three copies, confirmed by two without fsync as in the other brokers' latency profiles.
# For one copy in memory, start from rabbitmq.yaml.
# Name every node in amqpUris and one in managementUrl, or run with --local-broker.
name: rabbitmq-latency
driver: rabbitmq

amqpUris:
  - amqp://localhost
managementUrl: http://localhost:15672

exchangeType: DIRECT
publisherConfirms: true
queueType: STREAM
replicas: 3
autoAck: false
prefetch: 1000
