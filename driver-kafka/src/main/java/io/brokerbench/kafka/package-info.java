/**
 * The driver for Apache Kafka and services that speak its protocol, on the Apache Kafka Java client.
 * It starts at {@link io.brokerbench.kafka.KafkaDriver}.
 */
package io.brokerbench.kafka;
