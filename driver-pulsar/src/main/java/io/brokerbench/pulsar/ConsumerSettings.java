package io.brokerbench.pulsar;

import io.brokerbench.driver.Settings;
import org.apache.pulsar.client.api.SubscriptionType;

/** The keys under {@code consumer}. */
record ConsumerSettings(int receiverQueueSize, SubscriptionType type, Acknowledgement acknowledgement) {
    enum Acknowledgement {
        INDIVIDUAL,
        CUMULATIVE
    }

    static ConsumerSettings read(Settings consumer) {
        ConsumerSettings read = new ConsumerSettings(
                (int) consumer.number("receiverQueueSize", 10_000, 1, Integer.MAX_VALUE),
                consumer.choice("subscriptionType", SubscriptionType.Failover),
                consumer.choice("acknowledgement", Acknowledgement.INDIVIDUAL));
        if (read.acknowledgement == Acknowledgement.CUMULATIVE && !read.ordered()) {
            consumer.reject(
                    "acknowledgement",
                    "a " + read.type + " subscription cannot acknowledge cumulatively;"
                            + " set acknowledgement to individual, or subscriptionType to Failover");
        }
        return read;
    }

    /** Whether one consumer at a time reads a partition, which is what keeps its order. */
    boolean ordered() {
        return type == SubscriptionType.Failover || type == SubscriptionType.Exclusive;
    }
}
