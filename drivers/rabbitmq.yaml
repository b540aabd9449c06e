# RabbitMQ, started on this machine for the run: one copy of each message, confirmed and not persistent.
# To measure a cluster of your own, remove `local` and set amqpUris.
name: rabbitmq
driver: rabbitmq

local:
  nodes: 1

amqpUris:
  - amqp://localhost

queueType: CLASSIC
exchangeType: DIRECT
messagePersistence: false
publisherConfirms: true
autoAck: false
