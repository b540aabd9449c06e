# Classic queues with one copy: a message is confirmed from memory, and is lost with its node or its consumer.
# Name every node in amqpUris and one in managementUrl, or run with --local-broker.
name: rabbitmq-latency
driver: rabbitmq

amqpUris:
  - amqp://localhost
managementUrl: http://localhost:15672

exchangeType: DIRECT
publisherConfirms: true
queueType: CLASSIC
messagePersistence: false
autoAck: true
