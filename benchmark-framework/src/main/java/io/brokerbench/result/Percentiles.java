package io.brokerbench.result;

import org.HdrHistogram.Histogram;

/** A latency distribution in milliseconds, and how many samples stand behind it. */
public record Percentiles(
        double mean, double p50, double p95, double p99, double p999, double p9999, double max, long samples) {
    private static final int SAMPLES_BEYOND = 10;

    /** Returns null for an empty histogram. */
    public static Percentiles of(Histogram micros) {
        if (micros.getTotalCount() == 0) {
            return null;
        }
        return new Percentiles(
                Math.round(micros.getMean() * 1e3) / 1e6,
                millisAt(micros, 50),
                millisAt(micros, 95),
                millisAt(micros, 99),
                millisAt(micros, 99.9),
                millisAt(micros, 99.99),
                millisAt(micros, 100),
                micros.getTotalCount());
    }

    public static double millisAt(Histogram micros, double percentile) {
        return micros.getValueAtPercentile(percentile) / 1e3;
    }

    /** Whether at least ten samples lie beyond a percentile. One with fewer is shown with a mark. */
    public boolean supports(double percentile) {
        return samples * (100 - percentile) / 100 >= SAMPLES_BEYOND - 1e-6;
    }
}
