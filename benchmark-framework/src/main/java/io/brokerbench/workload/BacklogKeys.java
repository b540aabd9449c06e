package io.brokerbench.workload;

import io.brokerbench.driver.Topology;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The keys of a backlog test. */
final class BacklogKeys {
    private static final String SIZE = "consumerBacklogSizeGB";
    private static final String RATIO = "backlogDrainRatio";
    private static final String CONSUMER_ONLY = "consumerOnly";
    private static final long MAX_GIB = 1 << 20;

    private final SettingsBlock keys;
    private final double gibibytes;
    private final double drainRatio;
    private final boolean consumerOnly;

    BacklogKeys(SettingsBlock keys) {
        this.keys = keys;
        gibibytes = keys.decimal(SIZE, 0, MAX_GIB).orElse(0.0);
        drainRatio = keys.decimal(RATIO, 0, 1).orElse(1.0);
        consumerOnly = keys.flag(CONSUMER_ONLY, false);
    }

    /** With no backlog to build, {@code consumerOnly} leaves the producers out altogether. */
    boolean onlyReads() {
        return consumerOnly && gibibytes == 0;
    }

    Map<String, Object> settings() {
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put(SIZE, Numbers.plain(gibibytes));
        settings.put(RATIO, drainRatio);
        if (consumerOnly && gibibytes > 0) {
            settings.put(CONSUMER_ONLY, true);
        }
        return settings;
    }

    Optional<Backlog> backlog(Topology topology, ExistingTopics existing, Rate rate, double meanMessageSize) {
        if (gibibytes == 0) {
            return Optional.empty();
        }
        if (topology.subscriptionsPerTopic() == 0) {
            keys.reject(SIZE, "a backlog needs a subscription to hold it, and \"subscriptionsPerTopic\" is 0");
        } else if (existing.replayed() || existing.split()) {
            keys.reject(
                    SIZE,
                    "a backlog needs producers and consumers on the same topics; set " + Quoted.key(SIZE) + " to 0");
        }
        if (rate instanceof Rate.Search) {
            keys.reject(SIZE, "a backlog cannot be built during a search for the peak; give \"producerRate\" a rate");
        } else if (rate instanceof Rate.Steps || rate instanceof Rate.Ramp) {
            keys.reject(SIZE, "a backlog is built and drained at one rate; remove \"rateSteps\" or \"rampTo\"");
        }
        return Optional.of(
                new Backlog((long) Math.ceil(gibibytes * (1L << 30) / meanMessageSize), drainRatio, consumerOnly));
    }
}
