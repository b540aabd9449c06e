package io.brokerbench.report;

import io.brokerbench.compare.Aspect;
import io.brokerbench.compare.Estimate;
import io.brokerbench.compare.Exclusion;
import io.brokerbench.compare.Fairness;
import io.brokerbench.compare.LatencyBasis;
import io.brokerbench.compare.Metric;
import io.brokerbench.compare.Pair;
import io.brokerbench.compare.Ratio;
import io.brokerbench.compare.Setup;
import io.brokerbench.compare.Trial;
import io.brokerbench.compare.Value;
import io.brokerbench.result.ResultJson;
import io.brokerbench.result.Verdict;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A comparison for programs. Setups are referred to by their numbers. */
final class ComparisonJson {
    private record Document(
            String answer,
            List<SetupEntry> setups,
            List<PairEntry> comparisons,
            List<Aspect> fairness,
            List<ValueEntry> pricePerformance,
            List<String> regressions,
            List<String> undecided) {}

    private record SetupEntry(
            int number,
            String label,
            String workload,
            String driver,
            String source,
            Boolean correctedForCoordinatedOmission,
            Verdict verdict,
            List<Verdict> findings,
            Boolean steady,
            Exclusion notRanked,
            int trials,
            List<String> files,
            Map<String, Figure> figures) {}

    private record Figure(double mean, Double margin, String unit, boolean atLeast) {
        static Figure of(Estimate estimate, String unit) {
            return new Figure(
                    estimate.mean(),
                    estimate.margin().isPresent() ? estimate.margin().getAsDouble() : null,
                    unit,
                    estimate.atLeast());
        }
    }

    private record PairEntry(int base, int other, String latencyFrom, List<Ratio> ratios, List<Aspect> fairness) {}

    private record ValueEntry(
            int setup,
            String instanceType,
            String jvm,
            String currency,
            String asOf,
            double messagesPerCent,
            Double costPerGib,
            double costPerHour,
            double storagePerHour,
            double crossZonePerHour) {}

    private ComparisonJson() {}

    static String of(List<Setup> setups, List<Pair> pairs, Optional<List<String>> regressions, List<String> undecided) {
        return ResultJson.pretty(new Document(
                Answer.of(setups),
                setups.stream().map(ComparisonJson::entry).toList(),
                pairs.stream()
                        .map(pair -> new PairEntry(
                                pair.base().number(),
                                pair.other().number(),
                                pair.basis() == LatencyBasis.INTENDED ? "intended" : "send",
                                pair.ratios(),
                                pair.aspects()))
                        .toList(),
                Fairness.among(setups),
                Value.ranked(setups).stream()
                        .map(value -> new ValueEntry(
                                value.setup().number(),
                                value.price().instanceType(),
                                value.jvm(),
                                value.price().currency(),
                                value.price().asOf(),
                                value.messagesPerCent().mean(),
                                value.perGib(),
                                value.perHour(),
                                value.price().storagePerHour(),
                                value.crossZonePerHour()))
                        .toList(),
                regressions.orElse(null),
                regressions.isPresent() ? undecided : null));
    }

    private static SetupEntry entry(Setup setup) {
        Map<String, Figure> figures = new LinkedHashMap<>();
        for (Metric metric : Metric.values()) {
            setup.listed(metric).ifPresent(mean -> figures.put(metric.key(), Figure.of(mean, metric.unit())));
        }
        Trial typical = setup.typical();
        return new SetupEntry(
                setup.number(),
                setup.label(),
                typical.result().workload(),
                typical.result().driver(),
                typical.ours().isPresent() ? "brokerbench" : "omb",
                typical.result().correctedForCoordinatedOmission(),
                setup.verdict().orElse(null),
                setup.verdicts().stream()
                        .filter(verdict -> verdict != Verdict.OK)
                        .toList(),
                setup.isUnsteady() ? Boolean.FALSE : typical.judged().steady(),
                Exclusion.fromWinning(setup).orElse(null),
                setup.finished().size(),
                setup.trials().stream()
                        .flatMap(trial -> trial.file().stream())
                        .map(Path::toString)
                        .toList(),
                figures);
    }
}
