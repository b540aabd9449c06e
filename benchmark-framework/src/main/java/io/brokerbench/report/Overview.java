package io.brokerbench.report;

import io.brokerbench.compare.Aspect;
import io.brokerbench.compare.Baselines;
import io.brokerbench.compare.Fairness;
import io.brokerbench.compare.Pair;
import io.brokerbench.compare.Ratio;
import io.brokerbench.compare.Setup;
import io.brokerbench.compare.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The top of a page of several runs, as its template reads it.
 *
 * @param fairness null with one setup
 */
record Overview(
        Table setups,
        List<String> caveats,
        List<Figure> figures,
        List<Versus> pairs,
        boolean pairsOpen,
        String method,
        Table fairness) {
    private static final int MOST_OPEN_PAIRS = 3;

    record Versus(String title, String gist, Table ratios) {}

    static Overview of(List<Setup> setups, Function<Trial, List<Chart>> chartsOf) {
        List<Versus> pairs = Baselines.among(setups).pairs().stream()
                .map(pair -> new Versus(PlainText.line(SetupTables.title(pair)), gist(pair), SetupTables.ratios(pair)))
                .toList();
        List<Aspect> aspects = setups.size() > 1 ? Fairness.among(setups) : List.of();
        return new Overview(
                SetupTables.overview(setups),
                SetupTables.inShort(aspects),
                SetupCharts.of(setups, chartsOf).stream().map(Figure::of).toList(),
                pairs,
                pairs.size() <= MOST_OPEN_PAIRS,
                SetupTables.METHOD,
                setups.size() > 1 ? SetupTables.fairness(aspects) : null);
    }

    private static String gist(Pair pair) {
        List<String> parts = new ArrayList<>();
        for (Ratio.Finding finding : List.of(Ratio.Finding.BETTER, Ratio.Finding.WORSE)) {
            long count = pair.ratios().stream()
                    .filter(ratio -> ratio.finding() == finding)
                    .count();
            if (count > 0) {
                parts.add(finding.label() + " in " + Figures.count(count, "figure"));
            }
        }
        return parts.isEmpty()
                ? pair.ratios().stream()
                        .findFirst()
                        .map(ratio -> ratio.finding().label())
                        .orElse("no figure in common")
                : String.join(", ", parts);
    }
}
