package io.brokerbench.report;

import io.brokerbench.compare.Aspect;
import io.brokerbench.compare.Estimate;
import io.brokerbench.compare.LatencyBasis;
import io.brokerbench.compare.Metric;
import io.brokerbench.compare.Pair;
import io.brokerbench.compare.Ratio;
import io.brokerbench.compare.Setup;
import io.brokerbench.compare.Setups;
import io.brokerbench.result.Verdict;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Several results in one sentence, which claims no more than their trials show. */
final class Answer {
    /** Rates closer than this were the same load, and latency tells the setups apart. */
    private static final double SAME_RATE = 1.05;

    private static final int MOST_ASPECTS = 3;

    private Answer() {}

    static String of(List<Setup> setups) {
        List<Setup> standing = setups.stream()
                .filter(setup -> !setup.finished().isEmpty() && !setup.has(Verdict.INTEGRITY_FAILED))
                .toList();
        if (standing.isEmpty()) {
            return "No setup has figures that stand: each failed, was interrupted or lost messages.";
        }
        Metric rate = SetupCharts.rate(standing);
        Metric latency = SetupCharts.latency(standing);
        if (standing.size() == 1) {
            Setup only = standing.get(0);
            String figures = Stream.of(rate, latency)
                    .flatMap(metric -> only.estimate(metric).stream()
                            .map(mean -> "a " + metric.noun(only.basis()) + " of " + mean.text(Figures.of(metric)) + " "
                                    + metric.unit()))
                    .collect(Collectors.joining(" and "));
            return (setups.size() == 1
                            ? "Over " + Figures.count(only.finished().size(), "trial") + ", " + only.label()
                            : "Only " + only.label() + " has figures that stand: it")
                    + " had " + (figures.isEmpty() ? "no traffic" : figures)
                    + (only.has(Verdict.SATURATED) ? ", and was saturated." : ".");
        }
        ToDoubleFunction<Setup> rateOf =
                setup -> setup.estimate(rate).map(Estimate::mean).orElse(0.0);
        double most = standing.stream().mapToDouble(rateOf).max().orElseThrow();
        List<Setup> atTheTop = standing.stream()
                .filter(setup -> rate == Metric.PUBLISH_RATE
                        && setup.basis() != LatencyBasis.CLOSED_LOOP
                        && !setup.has(Verdict.SATURATED)
                        && rateOf.applyAsDouble(setup) * SAME_RATE >= most)
                .toList();
        String load = "At about "
                + Figures.rate(
                        BigDecimal.valueOf(most).round(new MathContext(3)).doubleValue()) + " msg/s, ";
        // The rate has been named, and need not be in each label.
        return Optional.of(atTheTop)
                .filter(top -> top.size() > 1)
                .flatMap(top -> ranking(Setups.relabelled(top), latency))
                .map(claim -> load + claim.replaceFirst("^No detectable", "there was no detectable"))
                .or(() -> ranking(standing, rate))
                .orElse("The setups have no figure in common.");
    }

    /** The best against the runner-up. Latencies are ranked on one basis. */
    private static Optional<String> ranking(List<Setup> setups, Metric metric) {
        LatencyBasis basis = setups.stream().map(Setup::basis).distinct().count() == 1
                ? setups.get(0).basis()
                : LatencyBasis.SERVICE;
        ToDoubleFunction<Setup> mean =
                setup -> Estimate.of(setup.values(metric, basis)).mean();
        List<Setup> ranked = setups.stream()
                .filter(setup -> setup.values(metric, basis).length > 0)
                .sorted(Comparator.comparingDouble(setup -> (metric.isRate() ? -1 : 1) * mean.applyAsDouble(setup)))
                .toList();
        if (ranked.size() < 2) {
            return Optional.empty();
        }
        Setup best = ranked.get(0);
        Setup next = ranked.get(1);
        Pair pair = Pair.of(next, best, basis);
        Ratio.Finding finding = pair.ratios().stream()
                .filter(ratio -> ratio.metric() == metric)
                .findFirst()
                .orElseThrow()
                .finding();
        Function<Setup, String> figure =
                setup -> Figures.of(metric).apply(mean.applyAsDouble(setup)) + " " + metric.unit();
        String claim = finding == Ratio.Finding.NONE || figure.apply(best).equals(figure.apply(next))
                ? "No detectable difference in " + metric.noun(basis) + " between "
                        + (ranked.size() > 2 ? "the best two, " : "") + best.label() + " (" + figure.apply(best)
                        + ") and " + next.label() + " (" + figure.apply(next) + ")"
                : best.label() + " had the " + (metric.isRate() ? "highest " : "lowest ") + metric.noun(basis) + ": "
                        + figure.apply(best) + ", against " + figure.apply(next) + " for " + next.label();
        List<String> doubts = new ArrayList<>();
        if (finding == Ratio.Finding.NOISE_UNKNOWN) {
            doubts.add("the noise is unknown");
        }
        if (metric.isRate() && best.has(Verdict.SATURATED)) {
            doubts.add("that rate was an overload");
        }
        List<String> differing = SetupTables.names(pair.aspects(), Aspect.Status.DIFFERS);
        if (!differing.isEmpty()) {
            doubts.add("they differ in "
                    + String.join(", ", differing.subList(0, Math.min(MOST_ASPECTS, differing.size())))
                    + (differing.size() > MOST_ASPECTS ? " and more" : ""));
        }
        return Optional.of(claim + (doubts.isEmpty() ? "" : "; " + String.join(", and ", doubts)) + ".");
    }
}
