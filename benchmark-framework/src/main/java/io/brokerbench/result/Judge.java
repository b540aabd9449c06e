package io.brokerbench.result;

import io.brokerbench.driver.Guarantees;
import io.brokerbench.load.Schedule;
import io.brokerbench.metrics.Histograms;
import io.brokerbench.workload.Arrivals;
import io.brokerbench.workload.ResourceLimit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.HdrHistogram.Histogram;

/** Gives the first verdict that applies to a run, with its reason. */
final class Judge {
    private static final double HELD_SHARE = 0.95;
    /** More missing messages than this could hold the true 99th percentile. */
    private static final double UNRESOLVED_SHARE = 0.01;

    private final RunDescription run;
    private final BrokerDescription broker;
    private final List<Interval> intervals;
    private final List<Interval> window;
    private final Histograms histograms;
    private final Outcome outcome;
    private final MessageCounts messages;

    record Ruling(Verdict verdict, String reason) {}

    Judge(
            RunDescription run,
            BrokerDescription broker,
            List<Interval> intervals,
            Histograms histograms,
            Outcome outcome) {
        this.run = run;
        this.broker = broker;
        this.intervals = intervals;
        this.window = Interval.window(intervals);
        this.histograms = histograms;
        this.outcome = outcome;
        this.messages = outcome.messages();
    }

    Ruling rule() {
        return ruling(Verdict.FAILED, failure())
                .or(() -> ruling(Verdict.INTERRUPTED, outcome.interruption()))
                .or(() -> ruling(Verdict.INTEGRITY_FAILED, integrity()))
                .or(() -> ruling(Verdict.THRESHOLD_FAILED, thresholds()))
                .or(() -> ruling(Verdict.SATURATED, saturation()))
                .orElse(new Ruling(Verdict.OK, null));
    }

    /** Whether the load would have gone faster if it could, whatever the verdict is. */
    boolean wantedMore() {
        return run.targetRate() == null || window.get(0).phase() == Interval.Phase.CATCH_UP || saturation() != null;
    }

    private static Optional<Ruling> ruling(Verdict verdict, String reason) {
        return Optional.ofNullable(reason).map(given -> new Ruling(verdict, given));
    }

    private String failure() {
        if (outcome.failure() != null) {
            return outcome.failure();
        }
        // An interruption cuts off sends in flight, which is no fault of the broker's.
        double allowed = run.criteria().maxFailedRatio();
        if (outcome.interruption() != null) {
            return null;
        }
        if (run.onlyReads()) {
            return Interval.sum(window, Interval::received) > 0
                    ? null
                    : "Nothing was measured: no message arrived in the window; the topics are empty, or the warm-up read them to the end.";
        }
        if (messages.sent() == 0) {
            return "Nothing was measured: no message was sent in the window; lengthen the test or raise the rate.";
        }
        if ((double) messages.failed() <= allowed * (double) messages.sent()) {
            return null;
        }
        return Sentences.format(
                "%,d of %,d sends failed, more than the %.4g%% that maxFailedRatio allows%s.",
                messages.failed(),
                messages.sent(),
                allowed * 100,
                outcome.sendError() == null ? "" : "; the first: " + outcome.sendError());
    }

    private String integrity() {
        if (exceeds(messages.lost(), 0L)) {
            return Sentences.counting(
                    "%,d of %,d acknowledged messages {was|were} never delivered.",
                    messages.lost(), messages.expected());
        }
        Guarantees promised = broker.guarantees();
        if (promised != null && promised.exactlyOnce() == Guarantees.Promise.YES) {
            if (exceeds(messages.duplicated(), 0L)) {
                return Sentences.counting(
                        "%,d {message was|messages were} delivered again under an exactly-once setting.",
                        messages.duplicated());
            }
            if (exceeds(messages.outOfOrder(), 0L)) {
                return Sentences.counting(
                        "%,d {message|messages} arrived out of order under an exactly-once setting.",
                        messages.outOfOrder());
            }
        }
        return null;
    }

    private String thresholds() {
        List<String> misses = new ArrayList<>();
        for (Criteria.LatencyLimit limit : run.criteria().latencies()) {
            Histogram histogram = histograms.get(limit.latency());
            double millis = Percentiles.millisAt(histogram, limit.percentile());
            if (histogram.getTotalCount() == 0) {
                misses.add(limit.key() + " has no sample to judge by");
            } else if (millis > limit.limitMs()) {
                misses.add(Sentences.format(
                        "%s was %,.3f ms, over its limit of %,.3f ms", limit.key(), millis, limit.limitMs()));
            }
        }
        countMiss("duplicated", messages.duplicated(), run.criteria().maxDuplicated())
                .ifPresent(misses::add);
        countMiss("outOfOrder", messages.outOfOrder(), run.criteria().maxOutOfOrder())
                .ifPresent(misses::add);
        for (ResourceLimit limit : run.criteria().resources()) {
            new ResourceBounds(run.sources(), Stage.heaviest(run.rateShape(), window))
                    .miss(limit)
                    .ifPresent(misses::add);
        }
        return misses.isEmpty() ? null : String.join("; ", misses) + ".";
    }

    private static Optional<String> countMiss(String key, Long count, Long limit) {
        return exceeds(count, limit)
                ? Optional.of(Sentences.format("%s was %,d, over its limit of %,d", key, count, limit))
                : Optional.empty();
    }

    private static boolean exceeds(Long count, Long limit) {
        return count != null && limit != null && count > limit;
    }

    private String saturation() {
        if (run.backlog() != null
                && Interval.in(intervals, Interval.Phase.MEASURE).isEmpty()) {
            return BacklogSummary.of(run, intervals, outcome).obstacle().orElseGet(this::slowBuild);
        }
        double reached = Summaries.rate(window, Interval::acknowledged);
        Double target = run.targetRate();
        if (target != null) {
            Schedule schedule = run.rateShape().schedule().orElseThrow();
            // A burst at the window's end counts only for the part of its period that lies inside.
            double owed = Math.min(
                    (double) outcome.scheduled(),
                    schedule.countAt(Interval.sum(window, Interval::lengthMicros) * 1000));
            // One message of slack: at a few messages a run, the last one's answer decides otherwise.
            if ((double) (Interval.sum(window, Interval::acknowledged) + 1) < HELD_SHARE * owed) {
                return shortfall(reached);
            }
            for (List<Interval> part : parts()) {
                double asked = Stage.targetRate(schedule, part);
                if (!part.isEmpty() && Trend.keepsGrowing(part, arrears(schedule, part), asked, scatter(asked, part))) {
                    return Sentences.format(
                            "Publishing fell ever further behind its schedule, at %,.0f of %,.0f msg/s.",
                            Summaries.rate(part, Interval::acknowledged), asked);
                }
            }
        }
        return run.split() ? null : consumersBehind(reached);
    }

    /** With no steady phase, the build's rate is the headline. */
    private String slowBuild() {
        List<Interval> build = Interval.in(intervals, Interval.Phase.BUILD);
        boolean held = run.targetRate() == null
                || (double) (Interval.sum(build, Interval::acknowledged) + 1)
                        >= HELD_SHARE
                                * Math.min(
                                        (double) outcome.scheduled(),
                                        run.targetRate()
                                                * ((double) Interval.sum(build, Interval::lengthMicros) / 1e6 - 1));
        return held ? null : shortfall(Summaries.rate(build, Interval::acknowledged));
    }

    private String shortfall(double reached) {
        return Sentences.format("Only %,.0f of the %,.0f msg/s asked for were published.", reached, run.targetRate());
    }

    private String consumersBehind(double reached) {
        int subscriptions = run.topology().subscriptionsPerTopic();
        long owed = Interval.sum(window, Interval::acknowledged) * subscriptions;
        if ((double) (Interval.sum(window, Interval::own) + subscriptions) < HELD_SHARE * (double) owed) {
            return Sentences.format(
                    "Consumers did not keep up: they received %,.0f of %,.0f msg/s.",
                    Summaries.rate(window, Interval::own), reached * subscriptions);
        }
        if (exceeds(messages.unresolved(), (long) (UNRESOLVED_SHARE * (double) messages.expected()))) {
            return Sentences.counting(
                    "Consumers did not keep up: %,d {message|messages} had not arrived when the run ended.",
                    messages.unresolved());
        }
        for (List<Interval> part : parts()) {
            double[] backlog = part.stream().mapToDouble(Interval::backlog).toArray();
            if (Trend.keepsGrowing(part, backlog, Summaries.rate(part, Interval::acknowledged) * subscriptions, 0)) {
                return Sentences.format(
                        "Consumers did not keep up: the backlog kept growing, to %,.0f messages.",
                        backlog[backlog.length - 1]);
            }
        }
        return null;
    }

    /** Where the rate changes, overload can begin late or end early, so each stage is judged by itself. */
    private List<List<Interval>> parts() {
        return run.rateShape().stretches().size() > 1 ? Stage.parts(run.rateShape(), window) : List.of(window);
    }

    /** Messages due and not yet answered at each interval's end, whether unsent or queued in the client. */
    private double[] arrears(Schedule schedule, List<Interval> part) {
        double[] arrears = new double[part.size()];
        long answered = 0;
        long startMicros = window.get(0).startMicros();
        for (int i = 0; i < arrears.length; i++) {
            Interval interval = part.get(i);
            answered += interval.acknowledged() + interval.failed();
            arrears[i] = (double)
                    (schedule.dueWithin((interval.startMicros() + interval.lengthMicros() - startMicros) * 1000)
                            - answered);
        }
        return arrears;
    }

    /** How far the arrears can seem to move with nothing wrong: by four deviations of a random count, or by a burst. */
    private double scatter(double rate, List<Interval> part) {
        Arrivals arrivals = run.rateShape().arrivals();
        double seconds = (double) Interval.sum(part, Interval::lengthMicros) / 1e6;
        return arrivals.poisson()
                ? 4 * Math.sqrt(rate * seconds) / (part.size() == window.size() ? 2 : 1)
                : (double) (arrivals.burstSize() - 1);
    }
}
