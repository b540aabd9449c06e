package io.brokerbench.result;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.brokerbench.metrics.EncodedHistograms;
import io.brokerbench.metrics.HarnessUse;
import io.brokerbench.metrics.Histograms;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * A stretch of a run, over all workers. The counts are of what happened during it. The histograms
 * of a warm-up interval hold warm-up messages, and all others hold messages due in the window.
 *
 * @param startMicros from the start of the window, so negative during the warm-up
 * @param received deliveries, duplicates included
 * @param backlog acknowledged messages that a subscription had not received at the interval's end
 */
public record Interval(
        Phase phase,
        long startMicros,
        long lengthMicros,
        long acknowledged,
        long failed,
        long received,
        long backlog,
        HarnessUse harness,
        EncodedHistograms histograms) {

    /** Where an interval lies. The window is the measure phase. */
    public enum Phase {
        @JsonProperty("warmup")
        WARMUP,
        @JsonProperty("measure")
        MEASURE,
        @JsonProperty("drain")
        DRAIN
    }

    public double seconds() {
        return lengthMicros / 1e6;
    }

    Interval withoutHistograms() {
        return new Interval(
                phase,
                startMicros,
                lengthMicros,
                acknowledged,
                failed,
                received,
                backlog,
                harness,
                new EncodedHistograms(Map.of()));
    }

    /** Consecutive intervals of one phase, as one. */
    public static Interval join(List<Interval> parts) {
        Interval first = parts.get(0);
        if (parts.size() == 1) {
            return first;
        }
        Histograms histograms = new Histograms();
        parts.forEach(part -> histograms.add(part.histograms));
        return new Interval(
                first.phase,
                first.startMicros,
                sum(parts, Interval::lengthMicros),
                sum(parts, Interval::acknowledged),
                sum(parts, Interval::failed),
                sum(parts, Interval::received),
                parts.get(parts.size() - 1).backlog,
                parts.stream().map(Interval::harness).reduce(HarnessUse.NONE, HarnessUse::then),
                histograms.encode());
    }

    /** The intervals of the measure phase. */
    public static List<Interval> window(List<Interval> intervals) {
        return intervals.stream().filter(each -> each.phase == Phase.MEASURE).toList();
    }

    public static long sum(List<Interval> intervals, ToLongFunction<Interval> count) {
        return intervals.stream().mapToLong(count).sum();
    }

    /** The histograms of all messages that were due in the window. */
    public static Histograms histogramsOfWindow(List<Interval> intervals) {
        Histograms histograms = new Histograms();
        intervals.stream().filter(each -> each.phase != Phase.WARMUP).forEach(each -> histograms.add(each.histograms));
        return histograms;
    }
}
