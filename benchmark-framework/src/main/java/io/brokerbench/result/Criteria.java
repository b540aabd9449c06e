package io.brokerbench.result;

import io.brokerbench.metrics.Latency;
import java.util.List;

/**
 * What the verdict is judged by.
 *
 * @param maxDuplicated null for no limit
 * @param maxOutOfOrder null for no limit
 */
public record Criteria(double maxFailedRatio, List<LatencyLimit> latencies, Long maxDuplicated, Long maxOutOfOrder) {
    /** A limit on one percentile, under the key that set it. */
    public record LatencyLimit(String key, Latency latency, double percentile, double limitMs) {}
}
