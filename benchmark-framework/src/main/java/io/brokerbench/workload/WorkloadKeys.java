package io.brokerbench.workload;

import io.brokerbench.driver.Topology;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The keys of a workload: their defaults, their limits and the rules between them. A bad value gives
 * way to a harmless one, so that it causes one error and the other keys are still checked.
 */
final class WorkloadKeys {
    private static final int STAMP_BYTES = 32;
    private static final long MAX_COUNT = Integer.MAX_VALUE;
    private static final int MAX_KEYS = 1_000_000;
    private static final long MAX_BACKLOG_GIB = 1 << 20;
    /** Short enough for sums of durations to fit in a long of nanoseconds. */
    private static final Duration LONGEST = Duration.ofDays(365);

    private static final Duration SHORTEST = Duration.ofMillis(1);

    private enum Stamp {
        AUTO,
        NONE
    }

    private final SettingsBlock keys;
    private final Optional<Path> file;
    private final Map<String, Object> settings = new LinkedHashMap<>();

    WorkloadKeys(SettingsBlock keys, Optional<Path> file) {
        this.keys = keys;
        this.file = file;
    }

    Workload read(Map<String, List<String>> sweep) {
        String name = keep("name", keys.text("name").map(String::strip).orElseGet(this::defaultName));
        PayloadKeys.Payload payload = new PayloadKeys(keys, file).read();
        Topology topology = topology(payload.messageSize());
        settings.putAll(payload.settings());
        KeySpec routingKeys = routingKeys();
        boolean stamped = stamped(payload.smallestSize());
        RateKeys.Pace pace = new RateKeys(keys).read();
        settings.putAll(pace.settings());
        Sending sending = sending();
        Duration warmup = phase("warmupDuration", Duration.ZERO);
        Duration test = testDuration();
        Duration drainTimeout = duration("drainTimeout", Duration.ofSeconds(30), Duration.ZERO, LONGEST);
        Optional<Duration> sampleRate = keys.number("sampleRateMillis", 100, 3_600_000)
                .map(millis -> Duration.ofMillis(keep("sampleRateMillis", millis)));
        Optional<Workload.Backlog> backlog = backlog(topology, pace.rate());
        FailureLimits failureLimits = new FailureLimits(
                duration("acknowledgementTimeout", Duration.ofSeconds(30), SHORTEST, LONGEST),
                keep("maxFailedRatio", keys.decimal("maxFailedRatio", 0, 1).orElse(0.05)));
        ThresholdKeys thresholdKeys = new ThresholdKeys(keys.block("thresholds"), topology, stamped);
        Thresholds thresholds = thresholdKeys.read();
        keepUnlessEmpty("thresholds", thresholdKeys.settings());
        keys.skip(Sweep.KEY);
        keepUnlessEmpty(Sweep.KEY, sweep);
        return new Workload(
                name,
                topology,
                routingKeys,
                payload.spec(),
                stamped,
                pace.rate(),
                pace.arrivals(),
                sending,
                warmup,
                test,
                drainTimeout,
                sampleRate,
                backlog,
                thresholds,
                failureLimits,
                sweep,
                Collections.unmodifiableMap(settings),
                keys.warnings());
    }

    private String defaultName() {
        return file.map(path -> path.getFileName().toString().replaceFirst("(?<=.)\\.[^.]*$", ""))
                .orElse("workload");
    }

    private Topology topology(int messageSize) {
        Topology topology = new Topology(
                count("topics", 1, 0, MAX_COUNT),
                count("partitionsPerTopic", 1, 1, MAX_COUNT),
                count("producersPerTopic", 1, 0, MAX_COUNT),
                count("subscriptionsPerTopic", 1, 0, MAX_COUNT),
                count("consumerPerSubscription", 1, 0, MAX_COUNT),
                messageSize);
        new TopologyRules(keys, topology).check();
        return topology;
    }

    private KeySpec routingKeys() {
        KeyDistributor distributor = keys.choice("keyDistributor", KeyDistributor.NO_KEY);
        keep("keyDistributor", distributor.name());
        long count = keys.number("keyCount", KeySpec.USUAL_COUNT, 1, MAX_KEYS);
        double exponent = keys.decimal("zipfExponent", 0, 10).orElse(1.0);
        keepIf(distributor != KeyDistributor.NO_KEY, "keyCount", count, "without a \"keyDistributor\"");
        keepIf(distributor == KeyDistributor.ZIPF, "zipfExponent", exponent, "unless \"keyDistributor\" is ZIPF");
        return new KeySpec(distributor, (int) count, exponent);
    }

    private void keepIf(boolean applies, String key, Object value, String condition) {
        if (applies) {
            keep(key, value);
        } else if (keys.has(key)) {
            keys.warn(key, Quoted.key(key) + " is ignored " + condition);
        }
    }

    private boolean stamped(int messageSize) {
        Stamp stamp = lowerCaseChoice("stamp", Stamp.AUTO);
        String consequence = ", so the run gives throughput and publish latency only";
        if (stamp == Stamp.NONE) {
            keys.warn("stamp", "messages carry no stamp" + consequence);
        } else if (messageSize < STAMP_BYTES) {
            keys.warn(
                    "messageSize",
                    "messages of " + messageSize + " bytes have no room for the " + STAMP_BYTES + "-byte stamp"
                            + consequence);
        }
        return stamp == Stamp.AUTO && messageSize >= STAMP_BYTES;
    }

    private Sending sending() {
        return new Sending(
                lowerCaseChoice("sendMode", Sending.Mode.ASYNC),
                count("maxInFlight", 100_000, 1, MAX_COUNT),
                count("senderThreads", 0, 0, 1024),
                duration("pacingSpin", Duration.ofNanos(30_000), Duration.ZERO, Duration.ofMillis(10)));
    }

    private Duration testDuration() {
        keys.require(
                keys.either("testDuration", "testDurationMinutes"),
                "say how long to measure, as in \"testDuration: 30s\"");
        return phase("testDuration", SHORTEST);
    }

    /** A length under our key, or in minutes under OMB's. */
    private Duration phase(String key, Duration min) {
        Duration minute = Duration.ofMinutes(1);
        String chosen = keys.either(key, key + "Minutes");
        if (chosen.equals(key)) {
            return duration(key, minute, min, LONGEST);
        }
        Optional<Duration> written =
                keys.parsed(chosen, "a number of minutes (\"" + key + "\" takes a unit)", text -> Numbers.parse(text)
                        .flatMap(minutes -> Durations.times(minutes, minute)));
        Duration length = within(chosen, written.orElse(minute), min, LONGEST);
        keep(key, Durations.format(length));
        return length;
    }

    private Optional<Workload.Backlog> backlog(Topology topology, Rate rate) {
        String key = "consumerBacklogSizeGB";
        double gibibytes = keys.decimal(key, 0, MAX_BACKLOG_GIB).orElse(0.0);
        double drainRatio = keys.decimal("backlogDrainRatio", 0, 1).orElse(1.0);
        keep(key, Numbers.plain(gibibytes));
        keep("backlogDrainRatio", drainRatio);
        if (gibibytes == 0) {
            return Optional.empty();
        }
        if (topology.subscriptionsPerTopic() == 0) {
            keys.reject(key, "a backlog needs a subscription to hold it, and \"subscriptionsPerTopic\" is 0");
        }
        if (rate instanceof Rate.Search) {
            keys.reject(key, "a backlog cannot be built during a search for the peak; give \"producerRate\" a rate");
        }
        return Optional.of(new Workload.Backlog((long) Math.ceil(gibibytes * (1L << 30)), drainRatio));
    }

    private int count(String key, int fallback, long min, long max) {
        return Math.toIntExact(keep(key, keys.number(key, fallback, min, max)));
    }

    private <E extends Enum<E>> E lowerCaseChoice(String key, E fallback) {
        E chosen = keys.choice(key, fallback);
        keep(key, chosen.name().toLowerCase(Locale.ROOT));
        return chosen;
    }

    private Duration duration(String key, Duration fallback, Duration min, Duration max) {
        Duration length = within(key, keys.duration(key, fallback), min, max);
        keep(key, Durations.format(length));
        return length;
    }

    private Duration within(String key, Duration length, Duration min, Duration max) {
        if (length.compareTo(min) < 0) {
            keys.reject(key, Quoted.key(key) + " must be at least " + Durations.format(min));
        } else if (length.compareTo(max) > 0) {
            keys.reject(key, Quoted.key(key) + " must be at most " + Durations.format(max));
        }
        return length;
    }

    private <T> T keep(String key, T value) {
        settings.put(key, value);
        return value;
    }

    private void keepUnlessEmpty(String key, Map<String, ?> block) {
        if (!block.isEmpty()) {
            settings.put(key, block);
        }
    }
}
