package io.brokerbench.result;

import io.brokerbench.load.RateShape;
import io.brokerbench.load.Schedule;
import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The figures of one part of a window whose rate changes: a step, or a fifth of a ramp. They are of
 * what happened in its intervals, whenever those messages were due.
 *
 * @param targetRate the mean over those intervals
 */
public record Stage(
        double seconds,
        double targetRate,
        double publishRate,
        double consumeRate,
        Percentiles publishLatencyMs,
        Percentiles endToEndLatencyMs) {
    /** Null if the rate was to stay the same. */
    static List<Stage> of(RateShape shape, List<Interval> window) {
        if (shape.stretches().size() < 2) {
            return null;
        }
        Schedule schedule = shape.schedule().orElseThrow();
        return parts(shape, window).stream().map(part -> of(schedule, part)).toList();
    }

    /** The window's intervals, by the stretch that holds their middle. */
    static List<List<Interval>> parts(RateShape shape, List<Interval> window) {
        List<List<Interval>> parts = new ArrayList<>();
        long endMicros = 0;
        int next = 0;
        for (RateShape.Stretch stretch : shape.stretches()) {
            endMicros += stretch.nanos() / 1000;
            int first = next;
            while (next < window.size()
                    && window.get(next).startMicros() + window.get(next).lengthMicros() / 2 < endMicros) {
                next++;
            }
            if (next > first) {
                parts.add(window.subList(first, next));
            }
        }
        return parts;
    }

    /** The intervals of the stage with the highest rate, or all if the rate was to stay the same. */
    static List<Interval> heaviest(RateShape shape, List<Interval> window) {
        return shape.stretches().size() < 2
                ? window
                : parts(shape, window).stream()
                        .max(Comparator.comparingDouble(
                                part -> targetRate(shape.schedule().orElseThrow(), part)))
                        .orElse(window);
    }

    static double targetRate(Schedule schedule, List<Interval> part) {
        long nanos = Interval.sum(part, Interval::lengthMicros) * 1000;
        if (nanos == 0) {
            return 0;
        }
        long startNanos = part.get(0).startMicros() * 1000;
        return (schedule.countAt(startNanos + nanos) - schedule.countAt(startNanos)) * 1e9 / (double) nanos;
    }

    private static Stage of(Schedule schedule, List<Interval> part) {
        Histograms histograms = Interval.histogramsOf(part);
        return new Stage(
                (double) Interval.sum(part, Interval::lengthMicros) / 1e6,
                targetRate(schedule, part),
                Summaries.rate(part, Interval::acknowledged),
                Summaries.rate(part, Interval::received),
                Percentiles.of(histograms.get(Latency.PUBLISH)),
                Percentiles.of(histograms.get(Latency.END_TO_END)));
    }
}
