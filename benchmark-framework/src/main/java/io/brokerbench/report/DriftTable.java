package io.brokerbench.report;

import io.brokerbench.report.Table.Cell;
import io.brokerbench.report.Table.Column;
import io.brokerbench.result.Drift;
import io.brokerbench.result.Percentiles;
import io.brokerbench.result.Result;
import io.brokerbench.result.Sentences;
import io.brokerbench.usage.Measure;
import io.brokerbench.usage.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** The start of a long run beside its end. */
final class DriftTable {
    private static final double MIB = 1 << 20;

    private final Drift drift;
    private final List<List<Cell>> rows = new ArrayList<>();

    private DriftTable(Drift drift) {
        this.drift = drift;
    }

    static Optional<Table> of(Result result) {
        return Optional.ofNullable(result.summary().drift())
                .map(drift -> new DriftTable(drift).table(result.run().sources()));
    }

    private Table table(List<Source> sources) {
        row("Published, msg/s", part -> Optional.of(part.publishRate()));
        row("Consumed, msg/s", part -> Optional.of(part.consumeRate()));
        latency("Publish", Drift.Part::publishLatencyMs);
        latency("End-to-end", Drift.Part::endToEndLatencyMs);
        for (Source source : sources) {
            String name = UsageTables.name(source, sources);
            usage("CPU busy on " + name + ", %", source, Measure.CPU_BUSY.key(), 0.01);
            Source.brokerHosts(List.of(source)).forEach(host -> drift.last()
                    .usage()
                    .devices(host, Measure.DISK_BUSY)
                    .forEach(
                            disk -> usage(disk + " busy on " + name + ", %", host, Measure.DISK_BUSY.key(disk), 0.01)));
            usage("CPU of " + name + ", cores", source, Measure.PROCESS_CPU.key(), 1);
            usage("Resident memory of " + name + ", MiB", source, Measure.PROCESS_MEMORY.key(), MIB);
            usage("Heap after GC of " + name + ", MiB", source, Measure.HEAP_AFTER_GC.key(), MIB);
        }
        return ResultTables.withMarkExplained(
                List.of(
                        new Column("", "Drift", false),
                        new Column("First", length(drift.first()), true),
                        new Column("Last", length(drift.last()), true),
                        new Column("", "Change", true)),
                rows,
                List.of());
    }

    private static String length(Drift.Part part) {
        return Figures.duration(Math.round(part.seconds() / 60) * 60_000);
    }

    private void latency(String name, Function<Drift.Part, Percentiles> span) {
        percentile(name + " p50, ms", span, 50, Percentiles::p50);
        percentile(name + " p99, ms", span, 99, Percentiles::p99);
        percentile(name + " max, ms", span, 100, Percentiles::max);
    }

    private void percentile(
            String name,
            Function<Drift.Part, Percentiles> span,
            double percentile,
            Function<Percentiles, Double> value) {
        row(name, part -> Optional.ofNullable(span.apply(part)).map(value), part -> span.apply(part)
                .isLowerBound(percentile));
    }

    private void usage(String name, Source source, String key, double unit) {
        row(name, part -> part.usage().level(source, key).map(level -> level.mean() / unit));
    }

    private void row(String name, Function<Drift.Part, Optional<Double>> figure) {
        row(name, figure, part -> false);
    }

    private void row(String name, Function<Drift.Part, Optional<Double>> figure, Predicate<Drift.Part> atLeast) {
        figure.apply(drift.first()).ifPresent(first -> figure.apply(drift.last())
                .filter(last -> first + last > 0)
                .ifPresent(last -> rows.add(List.of(
                        Cell.words(name),
                        Cell.number(Figures.measure(first, atLeast.test(drift.first()))),
                        Cell.number(Figures.measure(last, atLeast.test(drift.last()))),
                        Cell.number(
                                first == 0 || atLeast.test(drift.first()) || atLeast.test(drift.last())
                                        ? Figures.ABSENT
                                        : Sentences.format(
                                                "%+,.1f%%", Math.round((last / first - 1) * 1000) / 10.0))))));
    }
}
