package io.brokerbench.driver;

/** The shape of a whole run, over all its workers. {@code messageSize} is in bytes; of a mix, the largest. */
public record Topology(
        int topics,
        int partitionsPerTopic,
        int producersPerTopic,
        int subscriptionsPerTopic,
        int consumersPerSubscription,
        int messageSize) {

    public long producers() {
        return (long) topics * producersPerTopic;
    }

    public long subscriptions() {
        return (long) topics * subscriptionsPerTopic;
    }

    public long consumers() {
        return subscriptions() * consumersPerSubscription;
    }

    public long partitions() {
        return (long) topics * partitionsPerTopic;
    }
}
