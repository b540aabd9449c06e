name: Our RabbitMq
driverClass: io.openmessaging.benchmark.driver.rabbitmq.RabbitMqBenchmarkDriver
queueType: QUORUM
messagePersistence: true
amqpUris:
  - amqp://127.0.0.1:5001
  - amqp://127.0.0.1:5002
producerCreationBatchSize: 2
producerCreationDelay: 30
