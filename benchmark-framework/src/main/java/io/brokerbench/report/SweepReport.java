package io.brokerbench.report;

import io.brokerbench.compare.Estimate;
import io.brokerbench.compare.LatencyBasis;
import io.brokerbench.report.Table.Cell;
import io.brokerbench.report.Table.Column;
import io.brokerbench.result.Percentiles;
import io.brokerbench.result.Result;
import io.brokerbench.result.Summary;
import io.brokerbench.result.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The closing table of a sweep, or of trials. */
public final class SweepReport {

    private SweepReport() {}

    /** A row for each group, for the terminal. Groups with no result come last. */
    public static String table(List<TrialGroup> given) {
        List<TrialGroup> groups = given.stream()
                .sorted(Comparator.comparing(group -> group.results().isEmpty()))
                .toList();
        List<String> keys = groups.stream()
                .flatMap(group -> group.swept().keySet().stream())
                .distinct()
                .toList();
        List<Column> columns = new ArrayList<>();
        Stream.of(List.of("#", "Workload", "Driver"), keys, List.of("Verdict"))
                .flatMap(List::stream)
                .forEach(name -> columns.add(new Column("", PlainText.line(name), false)));
        Stream.of("Trials", "Publish msg/s", "Pub p99 ms", "E2E p99 ms")
                .forEach(name -> columns.add(new Column("", name, true)));
        boolean searched = groups.stream().anyMatch(group -> peaks(group).length > 0);
        if (searched) {
            columns.add(new Column("", "Peak msg/s", true));
        }
        List<List<Cell>> rows = new ArrayList<>();
        groups.forEach(group -> rows.add(row(rows.size() + 1, group, keys, searched)));
        return TextLayout.text(TextLayout.lines(ResultTables.withMarkExplained(columns, rows, notes(groups))));
    }

    private static List<Cell> row(int number, TrialGroup group, List<String> keys, boolean searched) {
        List<Result> finished = group.finished();
        List<Cell> row = new ArrayList<>(List.of(
                Cell.words(Integer.toString(number)), Cell.words(group.workload()), Cell.words(group.driver())));
        keys.forEach(key -> row.add(Cell.words(group.swept().getOrDefault(key, Figures.ABSENT))));
        row.add(Cell.words(verdicts(group)));
        row.add(Cell.number(finished.size() + (finished.size() < group.planned() ? " of " + group.planned() : "")));
        double[] rates = finished.stream()
                .mapToDouble(result -> result.summary().publishRate())
                .toArray();
        row.add(rate(rates));
        row.add(p99(finished, group.basis()::publish));
        row.add(p99(finished, group.basis()::endToEnd));
        if (searched) {
            row.add(rate(peaks(group)));
        }
        return row;
    }

    /** None unless every finished trial found a peak, since a mean of the lucky ones would flatter. */
    private static double[] peaks(TrialGroup group) {
        List<Double> peaks = group.finished().stream()
                .map(result -> result.summary().peakRate())
                .toList();
        return peaks.stream().anyMatch(Objects::isNull)
                ? new double[0]
                : peaks.stream().mapToDouble(Double::doubleValue).toArray();
    }

    private static Cell rate(double[] perSecond) {
        return Cell.number(
                perSecond.length == 0 ? Figures.ABSENT : Estimate.of(perSecond).text(Figures::rate));
    }

    private static String verdicts(TrialGroup group) {
        Stream<String> given = group.results().stream()
                .map(result -> result.summary().verdict())
                .sorted()
                .distinct()
                .map(Verdict::label);
        Stream<String> missing = group.results().size() < group.planned() ? Stream.of("no result") : Stream.empty();
        return Stream.concat(given, missing).collect(Collectors.joining(", "));
    }

    private static Cell p99(List<Result> results, Function<Summary, Percentiles> latency) {
        List<Percentiles> measured =
                results.stream().map(Result::summary).map(latency).toList();
        if (measured.isEmpty() || measured.stream().anyMatch(Objects::isNull)) {
            return Cell.number(Figures.ABSENT);
        }
        Estimate millis =
                Estimate.of(measured.stream().mapToDouble(Percentiles::p99).toArray());
        return new Cell(millis.text(Figures::measure), true, !measured.stream().allMatch(each -> each.supports(99)));
    }

    private static List<String> notes(List<TrialGroup> groups) {
        List<String> notes = new ArrayList<>();
        if (groups.stream().anyMatch(group -> group.finished().size() > 1)) {
            notes.add("Figures are means over the finished trials, +/- the 95% t interval of the mean.");
        }
        BiConsumer<Predicate<TrialGroup>, String> note = (applies, text) -> {
            List<String> numbers = IntStream.range(0, groups.size())
                    .filter(i -> applies.test(groups.get(i)))
                    .mapToObj(i -> Integer.toString(i + 1))
                    .toList();
            if (numbers.size() == groups.size()) {
                notes.add("All rows: " + text);
            } else if (!numbers.isEmpty()) {
                notes.add((numbers.size() == 1 ? "Row " : "Rows ") + String.join(", ", numbers) + ": " + text);
            }
        };
        note.accept(
                group -> group.finished().size() == 1, "one trial, so the noise is unknown; --trials N measures it.");
        note.accept(
                group -> group.basis() == LatencyBasis.SERVICE,
                "saturated, so the latencies shown are service times, from the actual send.");
        note.accept(
                group -> group.basis() == LatencyBasis.CLOSED_LOOP,
                "no target rate, so the latencies are closed-loop.");
        note.accept(
                group -> group.results().stream()
                        .anyMatch(result -> result.broker().simulated()),
                "the broker was simulated.");
        note.accept(
                group -> group.results().stream()
                        .anyMatch(result -> result.broker().localNodes() > 0),
                "the broker ran on this machine, so the figures say little about a cluster.");
        notes.addAll(UnequalGuarantees.among(groups.stream()
                .flatMap(group -> Stream.concat(group.finished().stream(), group.results().stream())
                        .limit(1))
                .toList()));
        return notes;
    }
}
