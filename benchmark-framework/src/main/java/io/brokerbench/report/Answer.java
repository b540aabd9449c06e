package io.brokerbench.report;

import io.brokerbench.compare.Aspect;
import io.brokerbench.compare.Contender;
import io.brokerbench.compare.Estimate;
import io.brokerbench.compare.Exclusion;
import io.brokerbench.compare.Fairness;
import io.brokerbench.compare.LatencyBasis;
import io.brokerbench.compare.Metric;
import io.brokerbench.compare.Pair;
import io.brokerbench.compare.Ratio;
import io.brokerbench.compare.Setup;
import io.brokerbench.compare.Setups;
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

/** Several results in a sentence or two, which claim no more than their trials show. */
final class Answer {
    /** Rates closer than this were the same load, and latency tells the setups apart. */
    private static final double SAME_RATE = 1.05;

    private static final int MOST_ASPECTS = 3;
    private static final int MOST_LEFT_OUT = 3;

    private Answer() {}

    static String of(List<Setup> setups) {
        Metric rate = SetupCharts.rate(setups);
        Metric latency = SetupCharts.latency(setups);
        if (setups.size() == 1) {
            return alone(setups.get(0), rate, latency);
        }
        List<Contender> contenders = Contender.among(setups);
        List<Setup> standing =
                contenders.stream().flatMap(each -> each.best(rate).stream()).toList();
        String leftOut = leftOut(contenders, rate);
        if (standing.isEmpty()) {
            return "No setup can be ranked: " + leftOut;
        }
        boolean swept = contenders.size() < setups.size();
        String claim;
        if (standing.size() > 1) {
            claim = contest(standing, rate, latency, swept);
        } else if (swept) {
            claim = standing.get(0).label() + ", at the highest rate that it held, had "
                    + figures(standing.get(0), rate, latency) + ".";
        } else {
            claim = "Only " + standing.get(0).label() + " can be ranked: it had "
                    + figures(standing.get(0), rate, latency) + ".";
        }
        return leftOut.isEmpty() ? claim : claim + " Not ranked: " + leftOut;
    }

    private static String alone(Setup setup, Metric rate, Metric latency) {
        Optional<Exclusion> exclusion = Exclusion.fromWinning(setup);
        if (setup.finished().isEmpty() || setup.lacksPeak()) {
            return setup.label() + " " + exclusion.orElseThrow().clause() + ".";
        }
        Stream<Exclusion> reasons =
                Stream.concat(Stream.of(Exclusion.NOT_STEADY).filter(unused -> setup.isUnsteady()), exclusion.stream());
        return "Over " + Figures.count(setup.finished().size(), "trial") + ", " + setup.label()
                + reasons.distinct()
                        .map(reason -> " " + reason.clause() + ", and")
                        .collect(Collectors.joining())
                + " had " + figures(setup, rate, latency) + ".";
    }

    private static String figures(Setup setup, Metric rate, Metric latency) {
        String figures = Stream.of(rate, latency)
                .filter(metric ->
                        metric.isRate() || Exclusion.fromLatencies(setup).isEmpty())
                .flatMap(metric -> setup.estimate(metric).stream()
                        .map(mean -> "a " + metric.noun(setup.basis()) + " of "
                                + mean.text(Figures.of(metric)).replace(Estimate.AT_LEAST, "at least ") + " "
                                + metric.unit()))
                .collect(Collectors.joining(" and "));
        return figures.isEmpty() ? "no traffic" : figures;
    }

    /** Who is not ranked, and why. A rate that a contender missed needs no mention beside a lower one that it held. */
    private static String leftOut(List<Contender> contenders, Metric rate) {
        List<String> clauses = new ArrayList<>();
        for (Contender contender : contenders) {
            List<Setup> setups = contender.setups();
            List<Setup> unexplained = setups.stream()
                    .filter(setup -> Exclusion.fromWinning(setup)
                            .filter(reason -> setups.size() == 1 || !reason.isMissedLoad())
                            .isPresent())
                    .toList();
            if (unexplained.isEmpty() && contender.best(rate).isEmpty()) {
                clauses.add(contender.label() + " held no rate"
                        + (setups.stream().allMatch(Setup::isOverloaded) ? "" : " within its limits"));
            }
            unexplained.forEach(setup -> clauses.add(setup.label() + " "
                    + Exclusion.fromWinning(setup).orElseThrow().clause()));
        }
        if (clauses.isEmpty()) {
            return "";
        }
        int more = clauses.size() - MOST_LEFT_OUT;
        return clauses.stream().limit(MOST_LEFT_OUT).collect(Collectors.joining("; "))
                + (more > 0 ? "; and " + more + " more, which the table marks." : ".");
    }

    private static String contest(List<Setup> standing, Metric rate, Metric latency, boolean swept) {
        ToDoubleFunction<Setup> rateOf =
                setup -> setup.estimate(rate).map(Estimate::mean).orElse(0.0);
        double most = standing.stream().mapToDouble(rateOf).max().orElseThrow();
        List<Setup> atTheTop = standing.stream()
                .filter(setup -> rate == Metric.PUBLISH_RATE
                        && Exclusion.fromLatencies(setup).isEmpty()
                        && rateOf.applyAsDouble(setup) * SAME_RATE >= most)
                .toList();
        String load = "At about "
                + Figures.rate(
                        BigDecimal.valueOf(most).round(new MathContext(3)).doubleValue()) + " msg/s, ";
        // The rate has been named, and need not be in each label.
        return Optional.of(atTheTop)
                .filter(top -> top.size() > 1)
                .flatMap(top -> ranking(Setups.relabelled(top), latency, false))
                .map(claim -> load + claim.replaceFirst("^No detectable", "there was no detectable"))
                .or(() -> ranking(standing, rate, swept))
                .orElse("The setups have no figure in common.");
    }

    /** The best against the runner-up. Latencies are ranked on one basis. In a sweep, the rate is what is won. */
    private static Optional<String> ranking(List<Setup> setups, Metric metric, boolean swept) {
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
                : best.label() + (swept ? " held the " : " had the ") + (metric.isRate() ? "highest " : "lowest ")
                        + metric.noun(basis) + ": " + figure.apply(best) + ", against " + figure.apply(next) + " for "
                        + next.label();
        List<String> doubts = new ArrayList<>();
        if (finding == Ratio.Finding.NOISE_UNKNOWN) {
            doubts.add("the noise is unknown");
        }
        if (metric.isRate() && best.isOverloaded()) {
            doubts.add("that rate was an overload");
        }
        List<String> differing = SetupTables.names(pair.aspects(), Aspect.Status.DIFFERS).stream()
                .filter(name -> !swept || !name.equals(Fairness.TARGET_RATE))
                .toList();
        if (!differing.isEmpty()) {
            doubts.add("they differ in "
                    + String.join(", ", differing.subList(0, Math.min(MOST_ASPECTS, differing.size())))
                    + (differing.size() > MOST_ASPECTS ? " and more" : ""));
        }
        return Optional.of(claim + (doubts.isEmpty() ? "" : "; " + String.join(", and ", doubts)) + ".");
    }
}
