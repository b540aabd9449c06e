package io.brokerbench.report;

import io.brokerbench.metrics.EncodedHistograms;
import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import io.brokerbench.result.Distribution;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Result;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;

/** Decodes only the histograms that are shown: decoding is most of what a report costs. */
final class IntervalHistograms {
    private IntervalHistograms() {}

    /** The sum over the intervals, empty in all but the given kinds. */
    static Histograms sum(List<Interval> intervals, Latency... kinds) {
        Histograms sum = new Histograms();
        for (Interval interval : intervals) {
            Map<Latency, String> wanted = new HashMap<>(interval.histograms().byKind());
            wanted.keySet().retainAll(List.of(kinds));
            sum.add(new EncodedHistograms(wanted));
        }
        return sum;
    }

    /** The waits of all messages that were due in some runs' windows. What never completed in one ranks above what completed in any. */
    static Distribution pooled(List<Result> results, Latency kind) {
        Histogram completed = Histograms.empty();
        Histogram givenUp = Histograms.empty();
        for (Result result : results) {
            completed.add(sum(Interval.ofHeadline(result.intervals()), kind).get(kind));
            givenUp.add(result.latencies().ofWindow(new Histograms(), kind).micros());
        }
        return Distribution.of(completed, givenUp);
    }
}
