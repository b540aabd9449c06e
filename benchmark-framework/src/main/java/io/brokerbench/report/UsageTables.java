package io.brokerbench.report;

import io.brokerbench.report.Table.Cell;
import io.brokerbench.report.Table.Column;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Result;
import io.brokerbench.result.Sentences;
import io.brokerbench.usage.DeviceLoads;
import io.brokerbench.usage.HostFacts;
import io.brokerbench.usage.Level;
import io.brokerbench.usage.Measure;
import io.brokerbench.usage.Source;
import io.brokerbench.usage.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** What machines, processes and endpoints showed over the window. */
record UsageTables(List<Source> sources, Usage usage, double seconds) {
    private static final double MIB = 1 << 20;
    /** Quieter devices are left out. */
    private static final double NOTABLE_BYTES = 10_000;

    static UsageTables of(Result result) {
        return new UsageTables(
                result.run().sources(),
                Objects.requireNonNullElse(result.summary().usage(), Usage.NONE),
                (double) Interval.sum(Interval.window(result.intervals()), Interval::lengthMicros) / 1e6);
    }

    /** A machine's name in a table or a chart. Two can be one machine, seen with different limits. */
    static String name(Source source, List<Source> all) {
        boolean twin = all.stream()
                .anyMatch(other -> !other.equals(source)
                        && other.kind() == source.kind()
                        && other.label().equals(source.label()));
        return twin ? source.label() + " (" + source.name() + ")" : source.label();
    }

    /** Those that have rows. */
    List<Table> ofMachines() {
        return Stream.of(hosts(), disks(), links(), processes())
                .filter(table -> !table.rows().isEmpty())
                .toList();
    }

    List<Table> ofEndpoints() {
        return read(Source.Kind.PROMETHEUS)
                .map(endpoint -> new Table(
                        List.of(
                                new Column("", "Series of " + endpoint.name(), false),
                                new Column("", "Mean", true),
                                new Column("", "Highest", true)),
                        usage.of(endpoint).entrySet().stream()
                                .map(series -> List.of(
                                        Cell.words(series.getKey()),
                                        signed(series.getValue().mean()),
                                        signed(series.getValue().max())))
                                .toList(),
                        List.of(PlainText.line(
                                "From " + endpoint.address() + ". A counter is given as its increase a second."))))
                .toList();
    }

    private Stream<Source> read(Source.Kind kind) {
        return Source.ofKind(sources, kind).stream()
                .filter(source -> !usage.of(source).isEmpty());
    }

    private Table hosts() {
        return table(
                "Machine",
                List.of(
                        "|Cores",
                        "|Load",
                        "CPU|busy",
                        "|user",
                        "|system",
                        "|iowait",
                        "|steal",
                        "Used|GiB",
                        "Cache|GiB",
                        "Swap|GiB"),
                read(Source.Kind.HOST)
                        .map(host -> List.of(
                                Cell.words(name(host, sources)),
                                Cell.number(HostFacts.count(host.facts().cores())),
                                mean(host, Measure.LOAD, Figures::measure),
                                mean(host, Measure.CPU_BUSY, UsageTables::share),
                                mean(host, Measure.CPU_USER, UsageTables::share),
                                mean(host, Measure.CPU_SYSTEM, UsageTables::share),
                                mean(host, Measure.CPU_IOWAIT, UsageTables::share),
                                mean(host, Measure.CPU_STEAL, UsageTables::share),
                                mean(host, Measure.MEMORY_USED, UsageTables::gibibytes),
                                mean(host, Measure.MEMORY_CACHE, UsageTables::gibibytes),
                                mean(host, Measure.SWAP_USED, UsageTables::gibibytes))));
    }

    private Table disks() {
        return table(
                "Disk",
                List.of("|Busy", "|IOPS", "Read|MB/s", "Written|MB/s", "Of measured|write speed"),
                read(Source.Kind.HOST).flatMap(host -> DeviceLoads.disks(host, usage).stream()
                        .filter(disk -> disk.readBytes() + disk.writtenBytes() >= NOTABLE_BYTES)
                        .map(disk -> List.of(
                                Cell.words(disk.name() + " on " + name(host, sources)),
                                Cell.number(share(disk.busy())),
                                Cell.number(Figures.measure(disk.operations())),
                                megabytes(disk.readBytes()),
                                megabytes(disk.writtenBytes()),
                                Cell.number(
                                        disk.measuredBytes() == 0 ? Figures.ABSENT : share(disk.shareOfMeasured()))))));
    }

    private Table links() {
        return table(
                "Network",
                List.of("|MB/s", "|Share", "|Of MB/s", "|Which is its"),
                read(Source.Kind.HOST).flatMap(host -> DeviceLoads.flows(host, usage).stream()
                        .filter(flow -> flow.bytes() >= NOTABLE_BYTES
                                && (flow.sent() || !flow.name().equals("lo")))
                        .map(flow -> List.of(
                                Cell.words(flow.name() + " on " + name(host, sources)
                                        + (flow.sent() ? ", sent" : ", received")),
                                megabytes(flow.bytes()),
                                Cell.number(flow.limitBytes() == 0 ? Figures.ABSENT : share(flow.share())),
                                flow.limitBytes() == 0 ? Cell.number(Figures.ABSENT) : megabytes(flow.limitBytes()),
                                Cell.number(flow.limitBytes() == 0 ? Figures.ABSENT : flow.basis())))));
    }

    private Table processes() {
        return table(
                "Process",
                List.of(
                        "CPU|cores",
                        "Spun|cores",
                        "Resident|MiB",
                        "Heap|max MiB",
                        "Allocated|MiB/s",
                        "GC|pauses",
                        "Paused|ms",
                        "Longest|ms",
                        "JIT|ms"),
                read(Source.Kind.PROCESS)
                        .map(process -> List.of(
                                Cell.words(process.name()),
                                mean(process, Measure.PROCESS_CPU, Figures::measure),
                                mean(process, Measure.PROCESS_SPIN, Figures::measure),
                                mean(process, Measure.PROCESS_MEMORY, bytes -> whole(bytes / MIB)),
                                cell(process, Measure.HEAP, heap -> whole(heap.max() / MIB)),
                                mean(process, Measure.ALLOCATED, bytes -> Figures.measure(bytes / MIB)),
                                mean(process, Measure.GC_COUNT, rate -> whole(rate * seconds)),
                                mean(process, Measure.GC_PAUSED, share -> whole(share * seconds * 1e3)),
                                cell(process, Measure.GC_LONGEST, pause -> whole(pause.max() * 1e3)),
                                mean(process, Measure.JIT, share -> whole(share * seconds * 1e3)))));
    }

    /** Each heading is its upper line, a bar and its lower line. */
    private static Table table(String first, List<String> headings, Stream<List<Cell>> rows) {
        List<Column> columns = new ArrayList<>(List.of(new Column("", first, false)));
        headings.forEach(heading -> columns.add(new Column(
                heading.substring(0, heading.indexOf('|')), heading.substring(heading.indexOf('|') + 1), true)));
        return new Table(columns, rows.toList(), List.of());
    }

    private Cell mean(Source source, Measure measure, DoubleFunction<String> text) {
        return cell(source, measure, level -> text.apply(level.mean()));
    }

    private Cell cell(Source source, Measure measure, Function<Level, String> text) {
        return Cell.number(usage.level(source, measure.key()).map(text).orElse(Figures.ABSENT));
    }

    private static String share(double share) {
        return whole(share * 100) + "%";
    }

    private static String whole(double value) {
        return Figures.count(Math.round(value));
    }

    private static String gibibytes(double bytes) {
        return Sentences.format("%.1f", bytes / MIB / 1024);
    }

    private static Cell megabytes(double bytes) {
        return Cell.number(Figures.measure(bytes / 1e6));
    }

    private static Cell signed(double value) {
        return Cell.number((value < 0 ? "-" : "") + Figures.small(Math.abs(value)));
    }
}
