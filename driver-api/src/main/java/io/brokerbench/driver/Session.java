package io.brokerbench.driver;

import java.util.List;

/**
 * One worker's use of a broker during one run.
 *
 * <p>The framework calls these methods one at a time, in the order in which they are declared. Only
 * the first worker creates and removes topics. A method that fails throws {@link BrokerException}
 * with the broker's reason, does not retry a permanent error, and gives up when its thread is
 * interrupted.
 */
public interface Session extends AutoCloseable {
    /** Creates one batch of topics, and returns when they can be used. May be called many times. */
    void createTopics(List<TopicSpec> topics);

    /** Describes the broker. Called on the first worker, after its topics exist. */
    BrokerFacts describe();

    /** Starts a consumer, which need not be {@linkplain Consumer#isReady ready} yet. */
    Consumer createConsumer(ConsumerSpec spec, MessageListener listener);

    /**
     * What other workers' sessions need to know to reach this one, once its consumers exist. Only a
     * system with no broker between its clients needs this.
     */
    default String contact() {
        return "";
    }

    /** Receives every worker's {@link #contact}, this one's included, by worker index. */
    default void meet(List<String> contacts) {}

    Producer createProducer(ProducerSpec spec);

    /**
     * Removes what {@link #createTopics} created in this session, also if it failed halfway, and
     * nothing else. The producers and consumers of all workers are closed by then.
     */
    void removeCreated();

    /** Releases every connection and thread, within a few seconds even if the broker is gone. */
    @Override
    void close();
}
