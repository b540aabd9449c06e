package io.brokerbench.cli;

import io.brokerbench.coordinator.NamedWorker;
import io.brokerbench.coordinator.WatchPlan;
import io.brokerbench.probe.HostProbe;
import io.brokerbench.protocol.Machine;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Capacity;
import io.brokerbench.workload.HardwareFile;
import io.brokerbench.workload.Scraping;
import io.brokerbench.workload.WorkersFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that say what a run watches besides its workers. */
final class WatchOptions {
    @Option(
            names = "--scrape",
            paramLabel = "URL",
            description = "A Prometheus endpoint to store in the result. Repeatable.")
    private List<String> endpoints = new ArrayList<>();

    @Option(
            names = "--scrape-series",
            paramLabel = "REGEX",
            description = "Keep the series in whose name and labels this is found.")
    private String series;

    @Option(
            names = "--scrape-max-series",
            paramLabel = "N",
            description = "The most series of each endpoint (default: 100).")
    private Integer maxSeries;

    @Option(names = "--scrape-every", paramLabel = "TIME", description = "How often to scrape (default: 5s).")
    private String every;

    @Option(
            names = "--hardware",
            paramLabel = "FILE",
            description = "Speeds from `doctor`, to set disk and network traffic against.")
    private Path hardware;

    @Option(names = "--jfr", description = "Save a flight recording of the window, of every worker and JVM broker.")
    private boolean profiled;

    /** What a command's runs watch. */
    record Chosen(List<NamedWorker> observers, Scraping scraping, Map<String, Capacity> hardware, boolean profiled) {
        static final Chosen NOTHING_MORE = new Chosen(List.of(), Scraping.NONE, Map.of(), false);

        WatchPlan plan(Optional<Machine> localBroker, Function<String, Path> profiles) {
            return new WatchPlan(
                    observers,
                    localBroker,
                    scraping,
                    hardware,
                    HostProbe.machineId(),
                    Optional.of(profiles).filter(unused -> profiled));
        }
    }

    Chosen over(WorkersFile site) {
        Scraping scraping = site.scraping().with(endpoints, series, maxSeries, every);
        if (scraping.endpoints().isEmpty()
                && Stream.of(series, maxSeries, every).anyMatch(Objects::nonNull)) {
            throw new BadInputException("there is nothing to scrape; name an endpoint with --scrape URL");
        }
        return new Chosen(
                WorkerOptions.remote(site.observers()),
                scraping,
                hardware == null ? Map.of() : HardwareFile.read(hardware),
                profiled);
    }
}
