package io.brokerbench.report;

import io.brokerbench.compare.Exclusion;
import io.brokerbench.compare.Setup;
import io.brokerbench.result.Result;
import io.brokerbench.study.Quantities;
import io.brokerbench.study.Section;
import io.brokerbench.workload.Claim;
import io.brokerbench.workload.Quantity;
import io.brokerbench.workload.Study;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The charts that a study file asks for of an experiment. One that asks for none gets those of any comparison. */
final class StudyCharts {
    private StudyCharts() {}

    /** @param local whether to leave the published figures out, since a shared axis would invite a comparison */
    static List<Chart> of(Section section, boolean local) {
        List<Setup> setups = section.setups().stream()
                .filter(setup -> !setup.finished().isEmpty())
                .toList();
        if (setups.isEmpty()) {
            return List.of();
        }
        Study.Experiment experiment = section.experiment();
        List<Chart> usual =
                SetupCharts.of(setups, trial -> RunCharts.of(trial.ours().orElseThrow()));
        if (experiment.bars().isEmpty() && experiment.drawings().isEmpty()) {
            return usual;
        }
        List<Chart> charts = new ArrayList<>();
        experiment.drawings().forEach(drawing -> charts.addAll(drawn(drawing, setups, usual)));
        experiment
                .bars()
                .forEach(figure -> charts.add(bars(figure, setups, local ? List.of() : experiment.published())));
        return charts.stream()
                .filter(Chart::hasValues)
                .sorted(Comparator.comparing(chart -> !Figure.isWide(chart)))
                .toList();
    }

    private static List<Chart> drawn(Study.Drawing drawing, List<Setup> setups, List<Chart> usual) {
        Result first = setups.get(0).typical().ours().orElseThrow();
        return switch (drawing) {
            case LATENCY_BY_RATE -> ofKinds(usual, Chart.Kind.LATENCY_BY_RATE, Chart.Kind.LATENCY_BY_DELIVERIES);
            case PERCENTILES -> ofKinds(usual, Chart.Kind.PERCENTILE_CURVE);
            case RATE_OVER_TIME -> ofKinds(usual, Chart.Kind.AMOUNT_OVER_TIME);
            case PRICES -> PriceTables.heatMaps(setups);
            case COURSE -> ofFirst(RunCharts.of(first), setups);
            case MACHINES -> ofFirst(UsageCharts.of(first, RunCharts.POINTS), setups);
        };
    }

    private static List<Chart> ofKinds(List<Chart> charts, Chart.Kind... kinds) {
        return charts.stream()
                .filter(chart -> Set.of(kinds).contains(chart.kind()))
                .toList();
    }

    private static List<Chart> ofFirst(List<Chart> charts, List<Setup> setups) {
        Setup first = setups.get(0);
        String whose = setups.size() > 1 || first.trials().size() > 1
                ? PlainText.line(" The first finished trial of " + SetupCharts.name(first) + ".")
                : "";
        return charts.stream()
                .map(chart -> new Chart(
                        chart.kind(),
                        chart.title(),
                        chart.caption() + whose,
                        chart.unit(),
                        chart.series(),
                        chart.shaded()))
                .toList();
    }

    private static Chart bars(Quantity figure, List<Setup> setups, List<Claim> published) {
        List<Chart.Series> bars = new ArrayList<>();
        for (Setup setup : setups) {
            String caveat = SetupCharts.caveat(setup);
            Quantities.estimate(setup, figure)
                    .filter(unused -> !figure.isLatency()
                            || Exclusion.fromLatencies(setup).isEmpty())
                    .ifPresent(mean -> bars.add(new Chart.Series(
                            SetupCharts.name(setup),
                            List.of(Chart.Point.of(
                                    bars.size(),
                                    mean,
                                    Exclusion.CLOSED_LOOP.label().equals(caveat) ? null : caveat)))));
        }
        published.stream()
                .filter(claim -> claim.figure() == figure && !claim.isRatio())
                .flatMap(claim -> claim.value().filter(value -> value.low() == value.high()).stream()
                        .map(value ->
                                new Chart.Series(claim.label(), List.of(new Chart.Point(0, value.low(), "published")))))
                .forEach(bars::add);
        boolean trials = setups.stream().anyMatch(setup -> setup.finished().size() > 1);
        return new Chart(
                Chart.Kind.BARS,
                figure.noun().matches("p\\d.*") ? figure.noun() : Figures.capitalised(figure.noun()),
                SetupCharts.noise(trials),
                figure.unit(),
                bars,
                List.of());
    }
}
