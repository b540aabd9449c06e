package io.brokerbench.compare;

import com.fasterxml.jackson.annotation.JsonValue;
import io.brokerbench.result.Percentiles;
import io.brokerbench.result.Summary;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** A figure by which setups are compared. */
public enum Metric {
    PEAK_RATE("peakRate", "peak rate"),
    DRAIN_RATE("drainRate", "drain rate"),
    PUBLISH_RATE("publishRate", "publish rate"),
    CONSUME_RATE("consumeRate", "consume rate"),
    PUBLISH_P50("publishP50", "p50 publish"),
    PUBLISH_P99("publishP99", "p99 publish"),
    END_TO_END_P50("endToEndP50", "p50 end-to-end"),
    END_TO_END_P99("endToEndP99", "p99 end-to-end");

    private final String key;
    private final String noun;

    Metric(String key, String noun) {
        this.key = key;
        this.noun = noun;
    }

    @JsonValue
    public String key() {
        return key;
    }

    /** A rate is better when higher, and a latency when lower. */
    public boolean isRate() {
        return compareTo(CONSUME_RATE) <= 0;
    }

    public String unit() {
        return isRate() ? "msg/s" : "ms";
    }

    /** Its name in a sentence. */
    public String noun(LatencyBasis basis) {
        return isRate() ? noun : basis.name(noun);
    }

    /** Whether fewer than ten samples lie beyond this percentile. */
    public boolean hasFewSamples(Summary summary, LatencyBasis basis) {
        return latency(summary, basis)
                .filter(millis -> !millis.supports(percentile()))
                .isPresent();
    }

    /** Whether this percentile falls among the messages that never completed. */
    boolean isLowerBound(Summary summary, LatencyBasis basis) {
        return latency(summary, basis)
                .filter(millis -> millis.isLowerBound(percentile()))
                .isPresent();
    }

    private Optional<Percentiles> latency(Summary summary, LatencyBasis basis) {
        if (isRate()) {
            return Optional.empty();
        }
        return Optional.ofNullable(
                this == PUBLISH_P50 || this == PUBLISH_P99 ? basis.publish(summary) : basis.endToEnd(summary));
    }

    private double percentile() {
        return this == PUBLISH_P50 || this == END_TO_END_P50 ? 50 : 99;
    }

    /** Null where it was not measured. */
    Double of(Summary summary, LatencyBasis basis) {
        return switch (this) {
            case PEAK_RATE -> summary.peakRate();
            case DRAIN_RATE ->
                summary.backlog() == null ? null : positive(summary.backlog().drainRate());
            case PUBLISH_RATE -> positive(summary.publishRate());
            case CONSUME_RATE -> positive(summary.consumeRate());
            case PUBLISH_P50 -> at(basis.publish(summary), Percentiles::p50);
            case PUBLISH_P99 -> at(basis.publish(summary), Percentiles::p99);
            case END_TO_END_P50 -> at(basis.endToEnd(summary), Percentiles::p50);
            case END_TO_END_P99 -> at(basis.endToEnd(summary), Percentiles::p99);
        };
    }

    private static Double positive(double rate) {
        return rate > 0 ? rate : null;
    }

    private static Double at(Percentiles millis, ToDoubleFunction<Percentiles> percentile) {
        return millis == null ? null : percentile.applyAsDouble(millis);
    }
}
