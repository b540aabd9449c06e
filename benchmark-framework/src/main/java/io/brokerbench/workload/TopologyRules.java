package io.brokerbench.workload;

import io.brokerbench.driver.Topology;
import java.util.List;

/** Refuses a topology that cannot run, and warns of one that would not do what it seems to. */
record TopologyRules(SettingsBlock keys, Topology topology) {
    private static final List<String> EXISTING_TOPIC_KEYS =
            List.of("existingTopicList", "existingProduceTopicList", "existingConsumeTopicList");

    void check() {
        // With existing topics, no topics or producers of its own is what the file means, not a second mistake.
        if (!refuseForkKeys()) {
            checkSomethingIsSent();
        }
        checkConsumers();
        checkTotal("partitionsPerTopic", "partitions", (double) topology.partitions());
        checkTotal("producersPerTopic", "producers", (double) topology.producers());
        checkTotal(
                "subscriptionsPerTopic",
                "consumers",
                (double) topology.subscriptions() * topology.consumersPerSubscription());
    }

    /** Whether the file uses a key that forks of OMB added and that we cannot honour. */
    private boolean refuseForkKeys() {
        boolean refused = false;
        for (String key : EXISTING_TOPIC_KEYS) {
            if (!keys.texts(key).isEmpty()) {
                keys.reject(key, Quoted.key(key) + " is not supported in this version; a run creates its own topics");
                refused = true;
            }
        }
        if (keys.flag("consumerOnly", false)) {
            keys.reject("consumerOnly", "\"consumerOnly\" is not supported in this version; producers run throughout");
            refused = true;
        }
        return refused;
    }

    private void checkSomethingIsSent() {
        if (topology.topics() == 0) {
            keys.reject("topics", "\"topics\" is 0, so there is nowhere to send; use at least 1");
        }
        if (topology.producersPerTopic() == 0) {
            keys.reject("producersPerTopic", "\"producersPerTopic\" is 0, so there is nothing to read; use at least 1");
        }
    }

    private void checkConsumers() {
        if (topology.subscriptionsPerTopic() == 0) {
            return;
        }
        int consumers = topology.consumersPerSubscription();
        int partitions = topology.partitionsPerTopic();
        if (consumers == 0) {
            keys.reject(
                    "consumerPerSubscription",
                    "\"consumerPerSubscription\" is 0, so nothing reads the subscriptions;"
                            + " for a producer-only run set \"subscriptionsPerTopic\" to 0");
        } else if (consumers > partitions) {
            keys.warn(
                    "consumerPerSubscription",
                    consumers + " consumers share " + partitions + (partitions == 1 ? " partition" : " partitions")
                            + ", so " + (consumers - partitions) + " will be idle in each subscription"
                            + " on a broker that gives a partition to one consumer");
        }
    }

    private void checkTotal(String key, String things, double total) {
        if (total > Integer.MAX_VALUE) {
            keys.reject(
                    key, "over all topics this makes more than " + Integer.MAX_VALUE + " " + things + "; use fewer");
        }
    }
}
