package io.brokerbench.report;

import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Percentiles;
import java.util.List;
import java.util.Locale;
import org.HdrHistogram.Histogram;

/** The live view of a run. */
public final class ProgressLine {
    private ProgressLine() {}

    /** One line with no newline, whose columns align with the lines before it. */
    public static String of(Interval interval, long remainingMillis) {
        Histograms histograms = IntervalHistograms.sum(List.of(interval), Latency.PUBLISH, Latency.END_TO_END);
        String line = String.format(
                Locale.ROOT,
                "%-7s %5s left | pub %9s/s  con %9s/s  backlog %7s | p99 ms: pub %6s  e2e %6s",
                phase(interval.phase()),
                clock(remainingMillis),
                rate(interval.acknowledged(), interval),
                rate(interval.received(), interval),
                Figures.count(interval.backlog()),
                p99(histograms.get(Latency.PUBLISH)),
                p99(histograms.get(Latency.END_TO_END)));
        return interval.failed() == 0 ? line : line + " | " + Figures.count(interval.failed()) + " failed";
    }

    private static String phase(Interval.Phase phase) {
        return switch (phase) {
            case WARMUP -> "warm-up";
            case BUILD -> "build";
            case SETTLE -> "settle";
            case MEASURE -> "measure";
            case CATCH_UP, DRAIN -> "drain";
        };
    }

    /** Minutes and seconds, or hours and minutes from an hour on. Rounded up, so zero means done. */
    private static String clock(long millis) {
        long seconds = (long) Math.ceil(Math.max(millis, 0) / 1e3);
        return seconds < 3600
                ? String.format(Locale.ROOT, "%d:%02d", seconds / 60, seconds % 60)
                : String.format(Locale.ROOT, "%dh%02d", seconds / 3600, seconds / 60 % 60);
    }

    private static String rate(long count, Interval interval) {
        return interval.lengthMicros() == 0 ? Figures.ABSENT : Figures.rate(count / interval.seconds());
    }

    private static String p99(Histogram micros) {
        return micros.getTotalCount() == 0 ? Figures.ABSENT : Figures.measure(Percentiles.millisAt(micros, 99));
    }
}
