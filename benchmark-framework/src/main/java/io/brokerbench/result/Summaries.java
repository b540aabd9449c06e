package io.brokerbench.result;

import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import io.brokerbench.usage.Usage;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Computes a run's figures from what was recorded, and from nothing else. */
public final class Summaries {
    private static final double BYTES_PER_MIB = 1 << 20;

    private Summaries() {}

    public static Summary of(RunDescription run, BrokerDescription broker, List<Interval> intervals, Outcome outcome) {
        return of(run, broker, intervals, Interval.histogramsOfWindow(intervals), outcome);
    }

    /** For a caller that has added up the window's histograms already. */
    public static Summary of(
            RunDescription run,
            BrokerDescription broker,
            List<Interval> intervals,
            Histograms histograms,
            Outcome outcome) {
        List<Interval> window = Interval.window(intervals);
        Latencies latencies = new Latencies(run, intervals, outcome);
        Function<Latency, Distribution> waits = kind -> latencies.ofWindow(histograms, kind);
        Throughput throughput = new Throughput(run, intervals, histograms, outcome);
        Judge judge = new Judge(run, broker, intervals, waits, throughput, outcome);
        List<Finding> findings = judge.findings();
        Finding worst = findings.isEmpty() ? new Finding(Verdict.OK, null) : findings.get(0);
        Usage usage = Interval.usageOf(window);
        double publishRate = run.drainsAlone()
                ? rate(Interval.in(intervals, Interval.Phase.BUILD), Interval::acknowledged)
                : throughput.rate(throughput.acknowledged());
        double ownRate = throughput.rate(throughput.delivered());
        boolean revised = run.criteria().revision() > 0;
        List<Interval> reading = revised && run.onlyReads() ? DryTopics.whileReading(window) : window;
        boolean settles = revised && isMeantToSettle(run, outcome) && !window.isEmpty();
        String unsteady = settles
                ? Steadiness.ofWindow(run, broker, window, judge.wantedMore()).orElse(null)
                : null;
        return new Summary(
                worst.verdict(),
                worst.reason(),
                run.targetRate(),
                publishRate,
                ownRate + rate(reading, Interval::foreign),
                mebibytes(run, publishRate),
                mebibytes(run, ownRate) + rate(reading, Interval::foreignBytes) / BYTES_PER_MIB,
                waits.apply(Latency.PUBLISH).percentiles(),
                waits.apply(Latency.END_TO_END).percentiles(),
                waits.apply(Latency.PUBLISH_SERVICE).percentiles(),
                waits.apply(Latency.END_TO_END_SERVICE).percentiles(),
                waits.apply(Latency.SEND_DELAY).percentiles(),
                outcome.messages(),
                outcome.statusCounts(),
                run.existingTopics() == null ? null : Interval.sum(window, Interval::foreign),
                null,
                Stage.of(run, window, latencies),
                run.backlog() == null ? null : BacklogSummary.of(run, intervals, outcome),
                run.backlog() == null ? null : PhaseSummary.of(intervals, latencies),
                run.price() == null ? null : run.price().messagesPerCent(publishRate, mebibytes(run, publishRate)),
                window.isEmpty() ? null : Diagnosis.of(run, broker, intervals, outcome, judge.wantedMore()),
                Spike.Count.of(run, intervals, outcome, !window.isEmpty() && !judge.wantedMore()),
                Drift.of(run, Interval.in(intervals, Interval.Phase.MEASURE), latencies),
                usage.equals(Usage.NONE) ? null : usage,
                Incidents.of(run, intervals, outcome, latencies),
                revised ? findings : null,
                revised ? (double) Interval.sum(Interval.firstWarmup(intervals), Interval::lengthMicros) / 1e6 : null,
                settles ? unsteady == null : null,
                unsteady);
    }

    /** Whether a whole window was measured in which nothing was meant to change. */
    private static boolean isMeantToSettle(RunDescription run, Outcome outcome) {
        return run.rateShape().stretches().size() < 2
                && run.backlog() == null
                && !run.onlyReads()
                && outcome.events().isEmpty()
                && outcome.failure() == null
                && outcome.interruption() == null;
    }

    /** So many of the run's messages, in MiB. */
    static double mebibytes(RunDescription run, double messages) {
        return messages * run.meanMessageSize() / BYTES_PER_MIB;
    }

    /** A count per second over some intervals; 0 over none. */
    static double rate(List<Interval> intervals, ToLongFunction<Interval> count) {
        long micros = Interval.sum(intervals, Interval::lengthMicros);
        return micros == 0 ? 0 : (double) Interval.sum(intervals, count) * 1e6 / (double) micros;
    }
}
