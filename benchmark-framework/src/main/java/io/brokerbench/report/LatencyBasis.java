package io.brokerbench.report;

import io.brokerbench.metrics.Latency;
import io.brokerbench.result.Percentiles;
import io.brokerbench.result.Result;
import io.brokerbench.result.Summary;
import io.brokerbench.result.Verdict;

/** Where the clock starts for a pair of publish and end-to-end latencies. */
enum LatencyBasis {
    INTENDED("latency", "from the intended send time"),
    SERVICE("service time", "from the actual send"),
    CLOSED_LOOP("closed-loop latency", "from the actual send");

    private final String noun;
    private final String origin;

    LatencyBasis(String noun, String origin) {
        this.noun = noun;
        this.origin = origin;
    }

    /** The basis that a report of this run leads with. */
    static LatencyBasis leading(Result result) {
        if (result.summary().targetRate() == null) {
            return CLOSED_LOOP;
        }
        return result.summary().verdict() == Verdict.SATURATED ? SERVICE : INTENDED;
    }

    String noun() {
        return noun;
    }

    /** A span such as "publish" as it is named in a sentence. */
    String name(String span) {
        return this == CLOSED_LOOP ? "closed-loop " + span + " latency" : span + " " + noun;
    }

    String origin() {
        return origin;
    }

    Latency publishKind() {
        return this == INTENDED ? Latency.PUBLISH : Latency.PUBLISH_SERVICE;
    }

    Latency endToEndKind() {
        return this == INTENDED ? Latency.END_TO_END : Latency.END_TO_END_SERVICE;
    }

    /** Null where nothing was measured. */
    Percentiles publish(Summary summary) {
        return this == INTENDED ? summary.publishLatencyMs() : summary.publishServiceMs();
    }

    /** Null where nothing was measured. */
    Percentiles endToEnd(Summary summary) {
        return this == INTENDED ? summary.endToEndLatencyMs() : summary.endToEndServiceMs();
    }
}
