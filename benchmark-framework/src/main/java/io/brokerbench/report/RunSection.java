package io.brokerbench.report;

import io.brokerbench.compare.Trial;
import io.brokerbench.protocol.Environment;
import io.brokerbench.result.OmbResult;
import io.brokerbench.result.Result;
import io.brokerbench.result.RunDescription;
import io.brokerbench.result.Sentences;
import io.brokerbench.result.Stored;
import io.brokerbench.result.TestbedDescription;
import io.brokerbench.result.WorkerDescription;
import io.brokerbench.usage.Source;
import io.brokerbench.workload.DottedKeys;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One run as the page's template reads it. The template escapes every value.
 *
 * @param marks the verdict, and then all else that is wrong
 * @param latency null when none was measured
 * @param steps null unless the run was a search or a backlog test, or its rate changed
 * @param brokers null unless several are known to have taken messages, as is {@code partitions}
 * @param drift null unless the window was long
 * @param usage null if no machine was read
 */
record RunSection(
        int number,
        String title,
        List<String> marks,
        List<String> reasons,
        String answer,
        List<String> diagnosis,
        List<String> notices,
        List<String> warnings,
        List<Fact> facts,
        Table latency,
        List<Table> incidents,
        Table steps,
        Table drift,
        Table brokers,
        Table partitions,
        List<Fact> accounting,
        List<Figure> figures,
        Watched usage,
        List<Panel> panels) {
    /** What the machines showed. */
    record Watched(List<Table> tables, List<Table> scraped, List<Figure> overTime) {}

    /** Facts under a heading. */
    record Panel(String title, List<Fact> facts) {}

    static RunSection of(int number, String title, Trial trial, List<Chart> charts, int usagePoints) {
        Stored stored = trial.result();
        List<Figure> figures = charts.stream().map(Figure::of).toList();
        if (stored instanceof OmbResult omb) {
            Table latency = ResultTables.latency(omb);
            return new RunSection(
                    number,
                    PlainText.line(title),
                    List.of("OMB"),
                    List.of(),
                    OmbWording.answer(omb),
                    List.of(),
                    List.of(),
                    omb.warnings(),
                    harmless(OmbWording.facts(omb)),
                    latency.rows().isEmpty() ? null : latency,
                    List.of(),
                    null,
                    null,
                    null,
                    null,
                    List.of(new Fact("Counts", "not recorded")),
                    figures,
                    null,
                    List.of());
        }
        Result result = (Result) stored;

        Table latency = ResultTables.latency(result);
        return new RunSection(
                number,
                PlainText.line(title),
                Wording.marks(result.summary()),
                Stream.concat(Wording.reasons(result.summary()).stream(), Wording.ruleChanges(trial).stream())
                        .map(PlainText::line)
                        .toList(),
                Wording.answer(result),
                Why.of(result).stream()
                        .map(fact -> PlainText.line(fact.parts().get(0)))
                        .toList(),
                Wording.notices(result),
                result.warnings().stream().map(PlainText::line).toList(),
                harmless(Stream.concat(Wording.rates(result).stream(), Wording.subject(result).stream())
                        .toList()),
                latency.rows().isEmpty() ? null : latency,
                IncidentTables.of(result),
                StepTables.of(result).orElse(null),
                DriftTable.of(result).orElse(null),
                PartitionTables.brokers(result).orElse(null),
                PartitionTables.partitions(result).orElse(null),
                harmless(Wording.accounting(result)),
                figures,
                watched(result, usagePoints),
                panels(result));
    }

    private static Watched watched(Result result, int points) {
        UsageTables tables = UsageTables.of(result);
        List<Figure> figures =
                UsageCharts.of(result, points).stream().map(Figure::of).toList();
        return figures.isEmpty() ? null : new Watched(tables.ofMachines(), tables.ofEndpoints(), figures);
    }

    private static List<Panel> panels(Result result) {
        List<Panel> panels = new ArrayList<>();
        panels.add(new Panel("Workload settings", settings(result.settings().workload())));
        panels.add(new Panel("Driver settings", settings(result.settings().driver())));
        panels.add(new Panel("Run", run(result)));
        Optional.ofNullable(result.run().testbed()).ifPresent(testbed -> panels.addAll(testbed(testbed)));
        result.workers().forEach(worker -> panels.add(new Panel("Worker " + worker.address(), worker(worker))));
        Source.brokerHosts(result.run().sources())
                .forEach(host -> panels.add(new Panel(
                        "Broker's machine: " + host.label(),
                        List.of(
                                new Fact("Hardware", host.facts().describe()),
                                new Fact(
                                        "Processes",
                                        result.run().sources().stream()
                                                .filter(each -> host.name().equals(each.host()))
                                                .map(Source::name)
                                                .toList())))));
        return panels.stream()
                .filter(panel -> !panel.facts().isEmpty())
                .map(panel -> new Panel(PlainText.line(panel.title()), harmless(panel.facts())))
                .toList();
    }

    private static List<Panel> testbed(TestbedDescription testbed) {
        List<Fact> machines = new ArrayList<>(List.of(new Fact("Place", testbed.place())));
        testbed.hosts()
                .forEach(host -> machines.add(new Fact(
                        String.valueOf(host.name()),
                        Stream.of(
                                        String.join(" and ", host.roles()),
                                        host.instanceType(),
                                        host.zone(),
                                        host.hourly() == null
                                                ? null
                                                : Sentences.format(
                                                        "%.4g %s an hour", host.hourly(), testbed.currency()),
                                        host.os(),
                                        host.disks())
                                .filter(Objects::nonNull)
                                .collect(Collectors.joining(", ")))));
        List<Panel> panels = new ArrayList<>(List.of(new Panel("Testbed " + testbed.name(), machines)));
        testbed.hosts().stream()
                .filter(TestbedDescription.Host::serves)
                .findFirst()
                .ifPresent(host ->
                        panels.add(new Panel("Tuning of " + host.name(), settings(new TreeMap<>(host.tuning())))));
        // Processes of one kind differ only in their identities and addresses.
        Set<String> kinds = new HashSet<>();
        testbed.processes().forEach((name, settings) -> {
            if (kinds.add(name.replaceFirst("@.*", ""))) {
                panels.add(new Panel("Settings of " + name, settings(settings)));
            }
        });
        return panels;
    }

    private static List<Fact> settings(Map<String, Object> settings) {
        return DottedKeys.of("", settings).entrySet().stream()
                .map(key -> new Fact(key.getKey(), key.getValue()))
                .toList();
    }

    private static List<Fact> run(Result result) {
        RunDescription run = result.run();
        return List.of(
                new Fact("Id", run.id()),
                new Fact("Started", run.startedAt()),
                new Fact("Warm-up", Wording.warmup(result)),
                new Fact("Planned window", Figures.duration(run.testMillis())),
                new Fact("Brokerbench", run.brokerbenchVersion()));
    }

    private static List<Fact> worker(WorkerDescription worker) {
        Environment machine = worker.environment();
        return List.of(
                new Fact(
                        "Clients",
                        Figures.count(worker.producers(), "producer") + ", "
                                + Figures.count(worker.consumers(), "consumer")),
                new Fact("System", machine.os() + ", " + machine.architecture()),
                new Fact(
                        "Hardware",
                        Figures.count(machine.cores(), "core") + ", " + Figures.memory(machine.memoryBytes())),
                new Fact("Processor", machine.cpuModel()),
                new Fact("Java", machine.java()),
                new Fact("Heap", Figures.memory(machine.maxHeapBytes())),
                new Fact("Collectors", String.join(", ", machine.garbageCollectors())),
                new Fact("JVM options", String.join(" ", machine.jvmOptions())),
                new Fact("Clock error", Figures.micros(worker.clockErrorMicros())),
                new Fact("Brokerbench", machine.brokerbenchVersion()));
    }

    /** Values keep their line breaks, since a driver's setting can be a block of properties. */
    private static List<Fact> harmless(List<Fact> facts) {
        return facts.stream()
                .map(fact -> new Fact(
                        PlainText.line(fact.label()),
                        fact.parts().stream()
                                .map(part -> part.lines().map(PlainText::line).collect(Collectors.joining("\n")))
                                .toList()))
                .toList();
    }
}
