package io.brokerbench.report;

import io.brokerbench.metrics.EncodedHistograms;
import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import io.brokerbench.result.Interval;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
}
