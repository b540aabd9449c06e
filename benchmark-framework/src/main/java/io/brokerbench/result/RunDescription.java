package io.brokerbench.result;

import io.brokerbench.driver.Topology;
import io.brokerbench.load.RateShape;

/**
 * What a run was asked to do.
 *
 * @param startedAt an ISO-8601 instant
 * @param meanMessageSize in bytes; below the topology's size in a mix
 * @param targetRate messages a second, on average; null in a closed loop, where latency has no intended time
 * @param stamped false if messages carried no stamp, so that deliveries were only counted
 * @param sampleRateMillis the period of the series in OMB's fields
 */
public record RunDescription(
        String id,
        String workload,
        String driver,
        String startedAt,
        String brokerbenchVersion,
        Topology topology,
        double meanMessageSize,
        Double targetRate,
        RateShape rateShape,
        boolean stamped,
        long warmupMillis,
        long testMillis,
        long sampleRateMillis,
        Criteria criteria) {}
