package io.brokerbench.driver;

/**
 * A producer to create.
 *
 * @param client the client that it belongs to. Producers and consumers with the same client stand
 *     for one application that publishes to several topics, or publishes and subscribes, and may
 *     share a connection. Those of different clients share one only if the settings say so.
 * @param index its number among all producers of the run, from 0
 */
public record ProducerSpec(String client, int index, TopicSpec topic) {}
