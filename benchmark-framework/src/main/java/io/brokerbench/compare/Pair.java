package io.brokerbench.compare;

import io.brokerbench.result.Sentences;
import io.brokerbench.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A setup against its baseline.
 *
 * @param basis of the latencies on both sides
 * @param aspects where the two are not known to be alike
 */
public record Pair(Setup base, Setup other, LatencyBasis basis, List<Ratio> ratios, List<Aspect> aspects) {
    private static final int LEAST_TRIALS = 3;

    /** Unless both have the same basis, latencies are compared from the actual send, which all results have. */
    public static Pair of(Setup base, Setup other) {
        return of(base, other, base.basis() == other.basis() ? base.basis() : LatencyBasis.SERVICE);
    }

    public static Pair of(Setup base, Setup other, LatencyBasis basis) {
        List<Metric> metrics = Stream.of(Metric.values())
                .filter(metric -> base.values(metric, basis).length > 0 && other.values(metric, basis).length > 0)
                .toList();
        return new Pair(
                base,
                other,
                basis,
                metrics.stream()
                        .map(metric -> Ratio.of(
                                metric, base.values(metric, basis), other.values(metric, basis), metrics.size()))
                        .toList(),
                Fairness.among(List.of(base, other)));
    }

    /** With one or two the test can show next to nothing. A regression is then that every trial is worse than every one of the baseline. */
    public boolean hasFewTrials() {
        return Math.min(base.finished().size(), other.finished().size()) < LEAST_TRIALS;
    }

    /** Whether both searched for their peaks, and so have their latencies at different loads. */
    public boolean atOwnPeaks() {
        return ratios.stream().anyMatch(ratio -> ratio.metric() == Metric.PEAK_RATE);
    }

    /** The figures in which the trials leave room for a regression of this share. */
    public List<Metric> undecided(double allowed) {
        return judged().stream()
                .filter(ratio ->
                        ratio.low() == null || (ratio.metric().isRate() ? 1 - ratio.low() : ratio.high() - 1) > allowed)
                .map(Ratio::metric)
                .toList();
    }

    private List<Ratio> judged() {
        return ratios.stream()
                .filter(ratio -> ratio.metric().isRate() || !atOwnPeaks())
                .toList();
    }

    private double leastLoss(Metric metric) {
        double[] before = base.values(metric, basis);
        double[] after = other.values(metric, basis);
        return metric.isRate()
                ? 1 - StatUtils.max(after) / StatUtils.min(before)
                : (StatUtils.min(after) - Ratio.RESOLUTION_MS) / Math.max(Ratio.RESOLUTION_MS, StatUtils.max(before))
                        - 1;
    }

    /** How the other is worse than the baseline by more than a share, a phrase each.  */
    public List<String> regressions(double allowed) {
        List<String> regressions = new ArrayList<>();
        Verdict usual = base.finished().stream()
                .map(result -> result.summary().verdict())
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(Verdict.OK);
        other.verdict()
                .filter(verdict -> verdict.compareTo(Verdict.THRESHOLD_FAILED) < 0 || verdict.compareTo(usual) < 0)
                .ifPresent(verdict -> regressions.add("the verdict is " + verdict.label()));
        for (Ratio ratio : judged()) {
            double twofold = ratio.metric().isRate() ? 0.5 : 1;
            double least = leastLoss(ratio.metric());
            // A few scattered trials can hide even a gross loss from the test.
            boolean shown = hasFewTrials() ? least > allowed : ratio.finding() != Ratio.Finding.NONE || least > twofold;
            if (shown && ratio.loss() > allowed + 1e-9) {
                regressions.add(Sentences.format(
                        "the %s is %.1f%% %s",
                        ratio.metric().noun(basis),
                        ratio.loss() * 100,
                        ratio.metric().isRate() ? "lower" : "higher"));
            }
        }
        if (ratios.isEmpty()) {
            regressions.add("the two have no figure in common, so nothing was checked");
        }
        return regressions;
    }
}
