package io.brokerbench.report;

import io.brokerbench.report.Table.Column;
import io.brokerbench.result.Result;
import io.brokerbench.result.TestbedDescription;
import io.brokerbench.study.Cell;
import io.brokerbench.study.Change;
import io.brokerbench.study.Rendition;
import io.brokerbench.study.Section;
import io.brokerbench.usage.Source;
import io.brokerbench.workload.Study;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How a run of a study differs from the original: what its results and settings show, then what its author wrote. */
final class StudyDifferences {
    private StudyDifferences() {}

    static List<String> sentences(Rendition run) {
        List<Result> results = run.finished();
        List<String> sentences = new ArrayList<>();
        results.stream()
                .map(result ->
                        run.isLocal() ? machine(result) : testbed(result.run().testbed()))
                .flatMap(Optional::stream)
                .distinct()
                .forEach(sentences::add);
        sentences.addAll(versions(run.study(), results));
        sentences.addAll(run.remarks());
        sentences.addAll(shrinking(run));
        if (run.isLocal()) {
            sentences.addAll(run.study().localDifferences());
        }
        sentences.addAll(run.study().differences());
        return sentences.stream().map(PlainText::line).map(String::strip).toList();
    }

    /** Each cell that lacks trials, and why. Those that have not begun are only counted. */
    static List<String> gaps(Rendition run) {
        List<String> gaps = new ArrayList<>();
        for (Section section : run.sections()) {
            for (Cell cell : section.cells()) {
                List<String> reasons = new ArrayList<>(cell.errors());
                cell.setup().stream()
                        .flatMap(setup -> setup.trials().stream())
                        .filter(trial -> !trial.result().finished())
                        .forEach(trial -> reasons.add(trial.result().summary().reason()));
                reasons.stream()
                        .distinct()
                        .forEach(reason -> gaps.add(section.experiment().name() + ", " + cell.label() + ": " + reason));
            }
        }
        long missing = run.plannedRuns() - run.finished().size();
        if (missing > 0) {
            gaps.add(
                    0,
                    "This report is incomplete: " + missing + " of " + Figures.count(run.plannedRuns(), "run")
                            + " did not finish. The same command runs only those.");
        }
        return gaps.stream().map(PlainText::line).toList();
    }

    /** A row for each way in which a setting was changed. Empty if none was. */
    static Optional<Table> settings(Rendition run) {
        Map<List<String>, List<String>> places = new LinkedHashMap<>();
        List<Section> sections = run.sections().stream()
                .filter(section -> !section.cells().isEmpty())
                .toList();
        for (Section section : sections) {
            int drivers = section.experiment().at(run.scale()).drivers().size();
            section.changes().stream()
                    .collect(Collectors.groupingBy(
                            change -> List.of(
                                    change.key(), String.join(", ", change.written()), String.join(", ", change.run())),
                            LinkedHashMap::new,
                            Collectors.mapping(Change::driver, Collectors.toList())))
                    .forEach((row, names) -> places.computeIfAbsent(row, unused -> new ArrayList<>())
                            .add(section.experiment().name()
                                    + (names.size() < drivers ? " (" + String.join(", ", names) + ")" : "")));
        }
        List<String> everywhere =
                sections.stream().map(section -> section.experiment().name()).toList();
        List<List<Table.Cell>> rows = places.entrySet().stream()
                .sorted(Comparator.comparing(row -> (row.getKey().get(0).startsWith("driver.") ? "1" : "0")
                        + row.getKey().get(0)))
                .map(row -> List.of(
                        Table.Cell.words(row.getKey().get(0)),
                        Table.Cell.words(row.getKey().get(1)),
                        Table.Cell.words(row.getKey().get(2)),
                        Table.Cell.words(
                                row.getValue().equals(everywhere) ? "all" : String.join(", ", row.getValue()))))
                .toList();
        return Optional.of(new Table(
                        List.of(
                                new Column("", "Setting", false),
                                new Column("", "The study at full size", false),
                                new Column("", "This run", false),
                                new Column("", "Experiments", false)),
                        rows,
                        List.of()))
                .filter(unused -> !rows.isEmpty());
    }

    private static Optional<String> machine(Result result) {
        return Source.ofKind(result.run().sources(), Source.Kind.HOST).stream()
                .findFirst()
                .map(host -> "Brokers and load shared one machine, with "
                        + host.facts().describe() + ", and no network lay between them.");
    }

    private static Optional<String> testbed(TestbedDescription described) {
        return Optional.ofNullable(described).map(testbed -> {
            String hosts = testbed.hosts().stream()
                    .collect(Collectors.groupingBy(
                            host -> Objects.requireNonNullElse(host.instanceType(), "machine") + " ("
                                    + String.join(", ", host.roles()) + ")",
                            LinkedHashMap::new,
                            Collectors.counting()))
                    .entrySet()
                    .stream()
                    .map(kind -> kind.getValue() + " x " + kind.getKey())
                    .collect(Collectors.joining(", "));
            return "It ran on the testbed " + testbed.name() + ", on " + testbed.place() + ": " + hosts + ".";
        });
    }

    private static List<String> versions(Study study, List<Result> results) {
        Map<String, Set<String>> byKind = results.stream()
                .collect(Collectors.groupingBy(
                        result -> result.broker().kind(),
                        TreeMap::new,
                        Collectors.mapping(
                                result -> Objects.requireNonNullElse(
                                        result.broker().version(), "unknown"),
                                Collectors.toCollection(TreeSet::new))));
        List<String> sentences = new ArrayList<>();
        byKind.forEach((kind, versions) -> {
            String original = study.versions().get(kind);
            if (original != null && !versions.equals(Set.of(original))) {
                sentences.add("The version of " + kind + " was " + String.join(" and ", versions)
                        + ", and the original's " + original + ".");
            }
        });
        return sentences;
    }

    /** What the local scale leaves out. Experiments of which the same is said share a sentence. */
    private static List<String> shrinking(Rendition run) {
        if (!run.isLocal()) {
            return List.of();
        }
        List<Function<Study.Experiment, Optional<String>>> remarks = List.of(
                each -> each.skippedLocally().map(why -> "not run. " + why),
                each -> Optional.of(Figures.count(each.local().trials(), "trial") + " of each cell, and not "
                                + each.full().trials() + ".")
                        .filter(unused -> each.skippedLocally().isEmpty()
                                && each.local().trials() != each.full().trials()),
                each -> Optional.of(leftOut(each))
                        .filter(names -> each.skippedLocally().isEmpty() && !names.isEmpty())
                        .map(names -> "without " + names + "."));
        List<String> sentences = new ArrayList<>();
        for (Function<Study.Experiment, Optional<String>> remark : remarks) {
            Map<String, List<String>> names = new LinkedHashMap<>();
            for (Study.Experiment each : run.study().experiments()) {
                remark.apply(each).ifPresent(words -> names.computeIfAbsent(words, unused -> new ArrayList<>())
                        .add(each.name()));
            }
            names.forEach((words, same) -> sentences.add(
                    (same.size() == 1 ? "Experiment " : "Experiments ") + String.join(", ", same) + ": " + words));
        }
        return sentences;
    }

    private static String leftOut(Study.Experiment experiment) {
        return experiment.full().drivers().stream()
                .map(Study.Entrant::name)
                .filter(name -> experiment.local().drivers().stream()
                        .noneMatch(kept -> kept.name().equals(name)))
                .collect(Collectors.joining(", "));
    }
}
