package io.brokerbench.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.brokerbench.metrics.Latency;
import io.brokerbench.workload.ResourceLimit;
import java.util.List;

/**
 * What the verdict is judged by.
 *
 * @param maxDuplicated null for no limit
 * @param maxOutOfOrder null for no limit
 */
public record Criteria(
        double maxFailedRatio,
        List<LatencyLimit> latencies,
        Long maxDuplicated,
        Long maxOutOfOrder,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<ResourceLimit> resources) {
    public Criteria {
        resources = resources == null ? List.of() : List.copyOf(resources);
    }

    /** A limit on one percentile, under the key that set it. */
    public record LatencyLimit(String key, Latency latency, double percentile, double limitMs) {}
}
