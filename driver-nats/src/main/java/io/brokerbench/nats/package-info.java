/** NATS JetStream: a topic is a stream, and a subscription is a durable pull consumer. */
package io.brokerbench.nats;
