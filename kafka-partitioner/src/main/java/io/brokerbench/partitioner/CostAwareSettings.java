package io.brokerbench.partitioner;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.Importance;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigException;

/**
 * What {@link CostAwarePartitioner} takes from its producer's properties.
 *
 * @param warnings properties of the producer that defeat the partitioner, each with its fix
 */
public record CostAwareSettings(
        int groupSize, Duration refresh, double minWeight, boolean ignoreKeys, List<String> warnings) {
    public static final String PREFIX = "cost.aware.";
    public static final String GROUP_SIZE = PREFIX + "group.size";
    public static final String REFRESH_MS = PREFIX + "refresh.ms";
    public static final String MIN_WEIGHT = PREFIX + "min.weight";
    public static final List<String> NAMES = List.of(GROUP_SIZE, REFRESH_MS, MIN_WEIGHT);

    /** With more requests in flight, a 3.x client gives up its default idempotence. */
    private static final int MAX_IDEMPOTENT_REQUESTS = 5;

    /**
     * Reads a producer's properties.
     *
     * @throws ConfigException if a value is malformed or out of range
     */
    public static CostAwareSettings of(Map<String, ?> producer) {
        Map<String, Object> own = new ConfigDef()
                .define(GROUP_SIZE, ConfigDef.Type.INT, 1, Range.atLeast(1), Importance.HIGH, "")
                .define(REFRESH_MS, ConfigDef.Type.INT, 2000, Range.atLeast(100), Importance.LOW, "")
                .define(MIN_WEIGHT, ConfigDef.Type.DOUBLE, 0.05, CostAwareSettings::checkWeight, Importance.LOW, "")
                .parse(producer);
        int groupSize = (Integer) own.get(GROUP_SIZE);
        List<String> warnings = new ArrayList<>();
        if (text(producer, "acks", "all").equals("0")) {
            warnings.add("with acks=0 no request has a latency, so the cost-aware partitioner cannot tell a slow"
                    + " broker; set acks to 1 or all");
        }
        if (groupSize > 1 && mayReorder(producer)) {
            warnings.add("a retry can reorder the records of a group; keep enable.idempotence on, with acks=all,"
                    + " or set max.in.flight.requests.per.connection=1");
        }
        return new CostAwareSettings(
                groupSize,
                Duration.ofMillis((Integer) own.get(REFRESH_MS)),
                (Double) own.get(MIN_WEIGHT),
                Boolean.parseBoolean(text(producer, "partitioner.ignore.keys", "false")),
                List.copyOf(warnings));
    }

    /** Unlike Kafka's range check, this one refuses NaN. */
    private static void checkWeight(String name, Object value) {
        if (!(value instanceof Double weight && weight >= 0.001 && weight <= 1)) {
            throw new ConfigException(name, value, "Value must be from 0.001 to 1");
        }
    }

    private static boolean mayReorder(Map<String, ?> producer) {
        String inFlightName = "max.in.flight.requests.per.connection";
        int inFlight =
                (Integer) ConfigDef.parseType(inFlightName, text(producer, inFlightName, "5"), ConfigDef.Type.INT);
        boolean idempotent = Boolean.parseBoolean(text(producer, "enable.idempotence", "true"))
                && text(producer, "acks", "all").matches("(?i)all|-1")
                && inFlight <= MAX_IDEMPOTENT_REQUESTS;
        return !idempotent && inFlight > 1 && !text(producer, "retries", "").equals("0");
    }

    private static String text(Map<String, ?> producer, String name, String fallback) {
        Object value = producer.get(name);
        return value == null ? fallback : value.toString().strip();
    }
}
