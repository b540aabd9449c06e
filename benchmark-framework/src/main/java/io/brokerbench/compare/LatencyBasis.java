package io.brokerbench.compare;

import io.brokerbench.metrics.Latency;
import io.brokerbench.result.OmbResult;
import io.brokerbench.result.Percentiles;
import io.brokerbench.result.Stored;
import io.brokerbench.result.Summary;
import io.brokerbench.result.Verdict;
import java.util.Comparator;
import java.util.List;

/** Where the clock starts for a pair of publish and end-to-end latencies. */
public enum LatencyBasis {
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
    public static LatencyBasis leading(Stored result) {
        if (result instanceof OmbResult) {
            return SERVICE;
        }
        if (result.summary().targetRate() == null) {
            return CLOSED_LOOP;
        }
        return result.summary().verdict() == Verdict.SATURATED ? SERVICE : INTENDED;
    }

    /** One basis for all trials, since a mean of latencies and service times would be neither. */
    public static LatencyBasis ofTrials(List<? extends Stored> trials) {
        return trials.stream()
                .map(LatencyBasis::leading)
                .max(Comparator.naturalOrder())
                .orElse(INTENDED);
    }

    public String noun() {
        return noun;
    }

    /** A span such as "publish" as it is named in a sentence. */
    public String name(String span) {
        return this == CLOSED_LOOP ? "closed-loop " + span + " latency" : span + " " + noun;
    }

    public String origin() {
        return origin;
    }

    public Latency publishKind() {
        return this == INTENDED ? Latency.PUBLISH : Latency.PUBLISH_SERVICE;
    }

    public Latency endToEndKind() {
        return this == INTENDED ? Latency.END_TO_END : Latency.END_TO_END_SERVICE;
    }

    /** Null where nothing was measured. */
    public Percentiles publish(Summary summary) {
        return this == INTENDED ? summary.publishLatencyMs() : summary.publishServiceMs();
    }

    /** Null where nothing was measured. */
    public Percentiles endToEnd(Summary summary) {
        return this == INTENDED ? summary.endToEndLatencyMs() : summary.endToEndServiceMs();
    }
}
