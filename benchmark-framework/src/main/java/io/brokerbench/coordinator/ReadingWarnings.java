package io.brokerbench.coordinator;

import io.brokerbench.result.BacklogSummary;
import io.brokerbench.result.Interval;
import io.brokerbench.result.PhaseSummary;
import io.brokerbench.result.RunDescription;
import io.brokerbench.result.Sentences;
import io.brokerbench.result.Summary;
import io.brokerbench.result.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a reader should know about a backlog test, or about a run on existing topics. */
final class ReadingWarnings {
    private static final double HELD_SHARE = 0.95;

    /** The end of a catch-up is only seen once a tick. */
    private static final int LEAST_TICKS = 10;

    private ReadingWarnings() {}

    static List<String> of(
            RunDescription run, List<Interval> intervals, Summary summary, List<Integer> existingPartitions) {
        List<String> warnings = new ArrayList<>();
        if (existingPartitions.stream().distinct().count() > 1) {
            warnings.add("The topics differ in their number of partitions; the topology states the largest.");
        }
        if (run.onlyReads()) {
            ranDry(Interval.window(intervals)).ifPresent(warnings::add);
        }
        if (run.backlog() != null) {
            backlog(run, summary, warnings);
        }
        return warnings;
    }

    private static Optional<String> ranDry(List<Interval> window) {
        int busy = window.size();
        while (busy > 0 && window.get(busy - 1).received() == 0) {
            busy--;
        }
        if (busy == 0 || busy == window.size()) {
            return Optional.empty();
        }
        List<Interval> reading = window.subList(0, busy);
        return Optional.of(Sentences.format(
                "The topics ran dry: all %,d messages came in the first %,.1f s, so the consume rate understates the broker. Shorten the test or fill them further.",
                Interval.sum(reading, Interval::received),
                (double) Interval.sum(reading, Interval::lengthMicros) / 1e6));
    }

    private static void backlog(RunDescription run, Summary summary, List<String> warnings) {
        BacklogSummary backlog = summary.backlog();
        if (summary.verdict() == Verdict.THRESHOLD_FAILED) {
            backlog.obstacle().ifPresent(warnings::add);
        }
        if (backlog.drained() != null && backlog.messages() < run.backlog().messages()) {
            warnings.add(Sentences.format(
                    "The backlog reached only %,d of %,d messages, because consumers went on reading while paused.",
                    backlog.messages(), run.backlog().messages()));
        }
        double tickSeconds = (double) Plan.backlogTickNanos(run.backlog()) / 1e9;
        if (backlog.catchUpSeconds() != null && backlog.catchUpSeconds() < LEAST_TICKS * tickSeconds) {
            warnings.add(Sentences.format(
                    "The catch-up is timed to %.1f s and took only %.1f s, so the drain rate is a lower bound; build a larger backlog.",
                    tickSeconds, backlog.catchUpSeconds()));
        }
        for (String name : run.drainsAlone() ? List.of("build") : List.of("build", "drain")) {
            PhaseSummary phase = summary.phases().get(name);
            Double target = run.targetRate();
            // A second's worth can be under way at a phase's edge, without any fault.
            if (phase != null
                    && target != null
                    && phase.publishRate() * phase.seconds() < HELD_SHARE * target * (phase.seconds() - 1)) {
                warnings.add(Sentences.format(
                        "During the %s only %,.0f of the %,.0f msg/s asked for were published, so read that phase's service time, not its latency.",
                        name, phase.publishRate(), target));
            }
        }
    }
}
