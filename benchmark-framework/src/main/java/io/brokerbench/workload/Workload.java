package io.brokerbench.workload;

import io.brokerbench.driver.Feature;
import io.brokerbench.driver.Topology;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A checked workload file with its overrides and defaults applied.
 *
 * @param stamped whether messages carry the stamp: not under {@code stamp: none} or 32 bytes
 * @param processingDelay how long a consumer takes over each message
 * @param sampleRate the length of a reporting interval, if the file chose one
 * @param partitionStats whether to keep figures for each partition, if the file chose
 * @param workerJvm what the {@code worker} keys ask for
 * @param sweep the values to try for each swept key
 * @param settings every key with its resolved value, as plain JSON values in a fixed order, with no
 *     path of an input file in them
 * @param warnings what the user should know about the file, each with its file and line
 */
public record Workload(
        String name,
        Topology topology,
        ExistingTopics existing,
        KeySpec keys,
        PayloadSpec payload,
        boolean stamped,
        Rate rate,
        Arrivals arrivals,
        Sending sending,
        Duration processingDelay,
        Duration warmupDuration,
        Duration testDuration,
        Duration drainTimeout,
        Optional<Duration> sampleRate,
        Optional<Boolean> partitionStats,
        Optional<Backlog> backlog,
        Thresholds thresholds,
        FailureLimits failureLimits,
        JvmChoice workerJvm,
        Map<String, List<String>> sweep,
        Map<String, Object> settings,
        List<String> warnings) {

    /** Whether each message can be followed from its send to its deliveries. */
    public boolean tracked() {
        return stamped && !existing.replayed() && !existing.split();
    }

    public double meanMessageSize() {
        return payload instanceof PayloadSpec.Mixed mix ? mix.meanSize() : topology.messageSize();
    }

    /** What it needs of a driver, each with the key that asks for it. */
    public Map<Feature, String> features() {
        Map<Feature, String> features = new EnumMap<>(Feature.class);
        if (backlog.isPresent()) {
            features.put(Feature.BACKLOG, "consumerBacklogSizeGB");
        }
        if (!processingDelay.isZero()) {
            features.put(Feature.SLOW_CONSUMERS, "consumerProcessingDelay");
        }
        if (existing.inUse()) {
            features.put(Feature.EXISTING_TOPICS, "existing topics");
        }
        return features;
    }

    /** The same, once the broker has told how many partitions the largest existing topic has. */
    public Workload withPartitions(int partitions) {
        return new Workload(
                name,
                ExistingTopics.withPartitions(topology, partitions),
                existing,
                keys,
                payload,
                stamped,
                rate,
                arrivals,
                sending,
                processingDelay,
                warmupDuration,
                testDuration,
                drainTimeout,
                sampleRate,
                partitionStats,
                backlog,
                thresholds,
                failureLimits,
                workerJvm,
                sweep,
                settings,
                warnings);
    }
}
