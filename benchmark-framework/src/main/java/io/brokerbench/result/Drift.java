package io.brokerbench.result;

import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import io.brokerbench.usage.Usage;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;

/** The start of a long window beside its end: an hour of each, or a quarter of a window under two hours. */
public record Drift(Part first, Part last) {
    private static final long HOUR_MICROS = 3_600_000_000L;
    private static final long SHORTEST_WINDOW_MICROS = HOUR_MICROS / 6;

    public Drift {
        Objects.requireNonNull(first, "first");
        Objects.requireNonNull(last, "last");
    }

    /** The figures of what happened in some whole intervals. */
    public record Part(
            double seconds,
            double publishRate,
            double consumeRate,
            Percentiles publishLatencyMs,
            Percentiles endToEndLatencyMs,
            Usage usage) {
        public Part {
            Objects.requireNonNull(usage, "usage");
        }

        private static Part of(List<Interval> part, Latencies latencies) {
            Histograms histograms = Interval.histogramsOf(part);
            return new Part(
                    (double) Interval.sum(part, Interval::lengthMicros) / 1e6,
                    Summaries.rate(part, Interval::acknowledged),
                    Summaries.rate(part, Interval::consumed),
                    latencies.percentilesWithin(part, histograms, Latency.PUBLISH),
                    latencies.percentilesWithin(part, histograms, Latency.END_TO_END),
                    Interval.usageOf(part));
        }
    }

    /** Null for a window under ten minutes, or one whose rate was meant to change. */
    static Drift of(RunDescription run, List<Interval> measured, Latencies latencies) {
        long micros = Interval.sum(measured, Interval::lengthMicros);
        if (micros < SHORTEST_WINDOW_MICROS || run.rateShape().stretches().size() > 1) {
            return null;
        }
        long span = micros >= 2 * HOUR_MICROS ? HOUR_MICROS : micros / 4;
        long start = measured.get(0).startMicros();
        ToLongFunction<Interval> middle = each -> each.startMicros() + each.lengthMicros() / 2 - start;
        return new Drift(
                Part.of(
                        measured.stream()
                                .filter(each -> middle.applyAsLong(each) <= span)
                                .toList(),
                        latencies),
                Part.of(
                        measured.stream()
                                .filter(each -> middle.applyAsLong(each) >= micros - span)
                                .toList(),
                        latencies));
    }
}
