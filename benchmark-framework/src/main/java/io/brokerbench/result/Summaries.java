package io.brokerbench.result;

import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import io.brokerbench.usage.Usage;
import java.util.List;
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
        Judge judge = new Judge(run, broker, intervals, histograms, outcome);
        Judge.Ruling ruling = judge.rule();
        Usage usage = Interval.usageOf(window);
        double publishRate =
                rate(run.drainsAlone() ? Interval.in(intervals, Interval.Phase.BUILD) : window, Interval::acknowledged);
        return new Summary(
                ruling.verdict(),
                ruling.reason(),
                run.targetRate(),
                publishRate,
                rate(window, Interval::received),
                mebibytes(run, publishRate),
                mebibytes(run, rate(window, Interval::own)) + rate(window, Interval::foreignBytes) / BYTES_PER_MIB,
                Percentiles.of(histograms.get(Latency.PUBLISH)),
                Percentiles.of(histograms.get(Latency.END_TO_END)),
                Percentiles.of(histograms.get(Latency.PUBLISH_SERVICE)),
                Percentiles.of(histograms.get(Latency.END_TO_END_SERVICE)),
                Percentiles.of(histograms.get(Latency.SEND_DELAY)),
                outcome.messages(),
                outcome.statusCounts(),
                run.existingTopics() == null ? null : Interval.sum(window, Interval::foreign),
                null,
                Stage.of(run.rateShape(), window),
                run.backlog() == null ? null : BacklogSummary.of(run, intervals, outcome),
                run.backlog() == null ? null : PhaseSummary.of(intervals),
                run.price() == null ? null : run.price().messagesPerCent(publishRate, mebibytes(run, publishRate)),
                window.isEmpty() ? null : Diagnosis.of(run, broker, intervals, outcome, judge.wantedMore()),
                Spike.Count.of(run, intervals, outcome),
                Drift.of(run, Interval.in(intervals, Interval.Phase.MEASURE)),
                usage.equals(Usage.NONE) ? null : usage,
                Incidents.of(run, intervals, outcome),
                null,
                null,
                null,
                null);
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
