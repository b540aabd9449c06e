/**
 * The driver for RabbitMQ, on its AMQP 0-9-1 Java client.
 * It starts at {@link io.brokerbench.rabbitmq.RabbitMqDriver}.
 */
package io.brokerbench.rabbitmq;
