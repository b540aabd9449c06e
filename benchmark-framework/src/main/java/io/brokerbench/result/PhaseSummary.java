package io.brokerbench.result;

import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The figures of one phase of a backlog test. Those of the build and the drain are of what happened in
 * them, whenever those messages were due. Those of the steady phase are the headline's.
 *
 * @param backlog messages that waited at its end
 */
public record PhaseSummary(
        double seconds,
        double publishRate,
        double consumeRate,
        long backlog,
        Percentiles publishLatencyMs,
        Percentiles endToEndLatencyMs,
        Percentiles publishServiceMs,
        Percentiles endToEndServiceMs) {

    /** The phases that the run reached, by name and in order. */
    static Map<String, PhaseSummary> of(List<Interval> intervals, Latencies latencies) {
        Map<String, PhaseSummary> phases = new LinkedHashMap<>();
        List<Interval> build = Interval.in(intervals, Interval.Phase.BUILD);
        List<Interval> drain = Interval.in(intervals, Interval.Phase.CATCH_UP);
        add(phases, "build", build, completedIn(build));
        add(phases, "drain", drain, completedIn(drain));
        Histograms headline = Interval.histogramsOfWindow(intervals);
        add(phases, "steady", Interval.in(intervals, Interval.Phase.MEASURE), kind -> latencies
                .ofWindow(headline, kind)
                .percentiles());
        return Collections.unmodifiableMap(phases);
    }

    private static Function<Latency, Percentiles> completedIn(List<Interval> part) {
        Histograms histograms = Interval.histogramsOf(part);
        return kind -> Percentiles.of(histograms.get(kind));
    }

    private static void add(
            Map<String, PhaseSummary> phases,
            String name,
            List<Interval> part,
            Function<Latency, Percentiles> latency) {
        if (part.isEmpty()) {
            return;
        }

        phases.put(
                name,
                new PhaseSummary(
                        (double) Interval.sum(part, Interval::lengthMicros) / 1e6,
                        Summaries.rate(part, Interval::acknowledged),
                        Summaries.rate(part, Interval::consumed),
                        part.get(part.size() - 1).backlog(),
                        latency.apply(Latency.PUBLISH),
                        latency.apply(Latency.END_TO_END),
                        latency.apply(Latency.PUBLISH_SERVICE),
                        latency.apply(Latency.END_TO_END_SERVICE)));
    }
}
