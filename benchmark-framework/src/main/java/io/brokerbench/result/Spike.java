package io.brokerbench.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * Seconds in a row whose highest latency stood far above that of the usual second.
 *
 * @param atSeconds the start of the worst of them, from the end of the warm-up
 * @param gcPauseMs null unless a pause within a second of it explains half its height or more, as is {@code gcSource}
 * @param event the run's own event at which the wait began, as in "kill kafka-2", or null
 * @param frozenWorker the address of a worker that stood still for half of the wait or more, or null
 */
public record Spike(
        double atSeconds,
        double latencyMs,
        Long gcPauseMs,
        String gcSource,
        @JsonInclude(JsonInclude.Include.NON_NULL) String event,
        @JsonInclude(JsonInclude.Include.NON_NULL) String frozenWorker) {
    private static final long SECOND_MICROS = 1_000_000;
    private static final int TIMES_THE_USUAL = 3;
    private static final long LEAST_RISE_MICROS = 5_000;
    private static final int LEAST_SECONDS = 3;
    private static final int MOST_LISTED = 20;

    /**
     * The spikes of a window.
     *
     * @param largest at most 20, the highest first
     */
    public record Count(int count, int withGcPause, List<Spike> largest) {
        public Count {
            largest = List.copyOf(largest);
        }

        /** Null if there is none. They are of end-to-end latency, or of publish latency in a run without that. */
        static Count of(RunDescription run, List<Interval> intervals, Outcome outcome, boolean rateHeld) {
            // A stall at the end of the window shows in the drain, which in an overload only has the longest queue.
            List<Interval> window = rateHeld && run.criteria().revision() > 0
                    ? Interval.in(intervals, Interval.Phase.MEASURE, Interval.Phase.DRAIN)
                    : Interval.in(intervals, Interval.Phase.MEASURE);
            List<Spike> endToEnd = find(window, Peak::endToEndMicros);
            List<Spike> all = peaks(window).stream().anyMatch(peak -> peak.endToEndMicros() > 0)
                    ? endToEnd
                    : find(window, Peak::publishMicros);
            return all.isEmpty()
                    ? null
                    : new Count(
                            all.size(),
                            (int) all.stream()
                                    .filter(spike -> spike.gcSource != null)
                                    .count(),
                            all.stream()
                                    .sorted(Comparator.comparingDouble(Spike::latencyMs)
                                            .reversed())
                                    .limit(MOST_LISTED)
                                    .map(spike -> run.criteria().revision() == 0 ? spike : spike.explainedBy(outcome))
                                    .toList());
        }
    }

    /** In time order. */
    public static List<Spike> find(List<Interval> window, ToLongFunction<Peak> micros) {
        List<Peak> peaks = peaks(window);
        long[] sorted = peaks.stream()
                .mapToLong(micros)
                .filter(value -> value > 0)
                .sorted()
                .toArray();
        if (sorted.length < LEAST_SECONDS) {
            return List.of();
        }
        long usual = sorted[(sorted.length - 1) / 2];
        long least = Math.max(TIMES_THE_USUAL * usual, usual + LEAST_RISE_MICROS);
        List<Spike> spikes = new ArrayList<>();
        int worst = -1;
        for (int i = 0; i <= peaks.size(); i++) {
            if (i < peaks.size() && micros.applyAsLong(peaks.get(i)) >= least) {
                worst = worst < 0 || micros.applyAsLong(peaks.get(i)) > micros.applyAsLong(peaks.get(worst))
                        ? i
                        : worst;
            } else if (worst >= 0) {
                long height = micros.applyAsLong(peaks.get(worst));
                Peak around = peaks.subList(Math.max(0, worst - 1), Math.min(peaks.size(), worst + 2)).stream()
                        .reduce(Peak::and)
                        .orElseThrow();
                boolean explained = around.gcSource() != null && 2 * 1000 * around.gcPauseMillis() >= height - usual;
                spikes.add(new Spike(
                        (double) peaks.get(worst).startMicros() / 1e6,
                        (double) height / 1e3,
                        explained ? around.gcPauseMillis() : null,
                        explained ? around.gcSource() : null,
                        null,
                        null));
                worst = -1;
            }
        }
        return spikes;
    }

    /** The worst message arrived within the second from {@code atSeconds}, so its wait began its latency before that. */
    private Spike explainedBy(Outcome outcome) {
        long heightMicros = Math.round(latencyMs * 1e3);
        long toMicros = Math.round(atSeconds * 1e6) + SECOND_MICROS;
        long latestStartMicros = toMicros - heightMicros;
        long fromMicros = latestStartMicros - SECOND_MICROS;
        String frozen = outcome.freezes().stream()
                .filter(freeze -> freeze.atMicros() - SECOND_MICROS < toMicros
                        && freeze.atMicros() + freeze.lengthMicros() + SECOND_MICROS > fromMicros
                        && 2 * (freeze.lengthMicros() + SECOND_MICROS) >= heightMicros)
                .max(Comparator.comparingLong(Freeze::lengthMicros))
                .map(Freeze::worker)
                .orElse(null);
        String happened = outcome.events().stream()
                .filter(each -> each.atMicros() <= latestStartMicros + SECOND_MICROS / 4
                        && each.atMicros() >= fromMicros - Disturbances.CALM_MICROS)
                .min(Comparator.comparingLong(each -> Math.abs(each.atMicros() - fromMicros)))
                .map(Happening::describe)
                .orElse(null);
        return new Spike(atSeconds, latencyMs, gcPauseMs, gcSource, happened, frozen);
    }

    private static List<Peak> peaks(List<Interval> window) {
        return Peak.join(
                window.stream().flatMap(interval -> interval.peaks().stream()).toList(), 0);
    }
}
