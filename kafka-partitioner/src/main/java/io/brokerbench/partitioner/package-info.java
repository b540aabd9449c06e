/**
 * A partitioner for any Kafka producer, which sends less to slow brokers and keeps groups of records
 * together. It needs nothing but the Kafka client.
 */
package io.brokerbench.partitioner;
