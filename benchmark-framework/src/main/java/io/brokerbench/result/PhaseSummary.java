package io.brokerbench.result;

import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
    static Map<String, PhaseSummary> of(List<Interval> intervals) {
        Map<String, PhaseSummary> phases = new LinkedHashMap<>();
        List<Interval> build = Interval.in(intervals, Interval.Phase.BUILD);
        List<Interval> drain = Interval.in(intervals, Interval.Phase.CATCH_UP);
        add(phases, "build", build, build);
        add(phases, "drain", drain, drain);
        add(phases, "steady", Interval.in(intervals, Interval.Phase.MEASURE), Interval.ofHeadline(intervals));
        return Collections.unmodifiableMap(phases);
    }

    private static void add(Map<String, PhaseSummary> phases, String name, List<Interval> part, List<Interval> timed) {
        if (part.isEmpty()) {
            return;
        }
        Histograms histograms = Interval.histogramsOf(timed);
        phases.put(
                name,
                new PhaseSummary(
                        (double) Interval.sum(part, Interval::lengthMicros) / 1e6,
                        Summaries.rate(part, Interval::acknowledged),
                        Summaries.rate(part, Interval::received),
                        part.get(part.size() - 1).backlog(),
                        Percentiles.of(histograms.get(Latency.PUBLISH)),
                        Percentiles.of(histograms.get(Latency.END_TO_END)),
                        Percentiles.of(histograms.get(Latency.PUBLISH_SERVICE)),
                        Percentiles.of(histograms.get(Latency.END_TO_END_SERVICE))));
    }
}
