package io.brokerbench.kafka;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Guarantees;
import io.brokerbench.driver.Guarantees.Promise;
import io.brokerbench.driver.TopicSpec;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;

/** Works out what a run is promised, from the producer's settings and a topic as the broker has it. */
final class Promises {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    private Promises() {}

    /**
     * What the weakest of these topics promises.
     *
     * @param configs is shown each topic's effective settings
     */
    static Guarantees readBack(
            KafkaSettings settings, Cluster cluster, List<TopicSpec> topics, Consumer<Map<String, String>> configs) {
        return topics.stream()
                .map(topic -> readBack(
                        settings,
                        cluster,
                        topic.name(),
                        topic.existing() ? Guarantees.UNKNOWN_COUNT : knownReplicas(settings),
                        configs))
                .reduce(Promises::weaker)
                .orElseGet(() -> of(settings, knownReplicas(settings), Map.of()));
    }

    /** Without idempotence, a request that a broken connection left behind can be written after its successors. */
    static Guarantees underFaults(KafkaSettings settings, Guarantees healthy) {
        return isIdempotent(settings) ? healthy : healthy.unordered();
    }

    static Guarantees weaker(Guarantees one, Guarantees other) {
        return new Guarantees(
                Math.min(one.replicas(), other.replicas()),
                Math.min(one.acknowledgedBy(), other.acknowledgedBy()),
                one.fsync() == Promise.NO || other.fsync() == Promise.YES ? one.fsync() : other.fsync(),
                one.ordered(),
                one.exactlyOnce());
    }

    private static Guarantees readBack(
            KafkaSettings settings,
            Cluster cluster,
            String topic,
            int knownReplicas,
            Consumer<Map<String, String>> configs) {
        int replicas = knownReplicas;
        Map<String, String> config = new HashMap<>();
        try {
            if (replicas == Guarantees.UNKNOWN_COUNT) {
                replicas = cluster
                        .await(
                                "describe " + topic,
                                cluster.admin().describeTopics(List.of(topic)).allTopicNames(),
                                TIMEOUT)
                        .get(topic)
                        .partitions()
                        .stream()
                        .mapToInt(partition -> partition.replicas().size())
                        .min()
                        .orElse(Guarantees.UNKNOWN_COUNT);
            }
            ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
            for (ConfigEntry entry : cluster.await(
                            "read the settings of " + topic,
                            cluster.admin().describeConfigs(List.of(resource)).all(),
                            TIMEOUT)
                    .get(resource)
                    .entries()) {
                config.put(entry.name(), entry.value());
            }
        } catch (BrokerException e) {
            // A service may keep its settings from us. What depends on them is then stated as unknown.
        }
        configs.accept(config);
        return of(settings, replicas, config);
    }

    /** @param topicConfig the topic's effective settings, as far as the broker tells them */
    static Guarantees of(KafkaSettings settings, int replicas, Map<String, String> topicConfig) {
        String acks = settings.producerValue("acks");
        String flushMessages = topicConfig.get("flush.messages");
        Promise fsync = acks.equals("0")
                ? Promise.NO
                : flushMessages == null ? Promise.UNKNOWN : Promise.of(flushMessages.equals("1"));
        boolean ordered =
                isIdempotent(settings) || settings.producerNumber("max.in.flight.requests.per.connection") == 1;
        // Transactions too stop short of exactly once: a rebalance redelivers what was read since the last commit.
        return new Guarantees(
                replicas,
                acknowledgedBy(acks, replicas, topicConfig.get("min.insync.replicas")),
                fsync,
                Promise.of(ordered),
                Promise.NO);
    }

    private static int acknowledgedBy(String acks, int replicas, String minInSync) {
        if (acks.equals("0") || acks.equals("1")) {
            return Integer.parseInt(acks);
        }
        if (replicas == 1) {
            return 1;
        }
        if (!waitsForAll(acks) || replicas == Guarantees.UNKNOWN_COUNT || minInSync == null) {
            return Guarantees.UNKNOWN_COUNT;
        }
        return Math.min(replicas, Integer.parseInt(minInSync));
    }

    /** It is on by default, but the client turns it off in silence where other settings rule it out. */
    private static boolean isIdempotent(KafkaSettings settings) {
        return Boolean.parseBoolean(settings.producerValue("enable.idempotence"))
                && waitsForAll(settings.producerValue("acks"))
                && settings.producerNumber("retries") > 0
                && settings.producerNumber("max.in.flight.requests.per.connection") <= 5;
    }

    private static boolean waitsForAll(String acks) {
        return acks.equalsIgnoreCase("all") || acks.equals("-1");
    }

    private static int knownReplicas(KafkaSettings settings) {
        return settings.replicationFactor() == KafkaSettings.BROKER_DEFAULT
                ? Guarantees.UNKNOWN_COUNT
                : settings.replicationFactor();
    }
}
