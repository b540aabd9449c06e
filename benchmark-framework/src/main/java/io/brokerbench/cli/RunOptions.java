package io.brokerbench.cli;

import io.brokerbench.coordinator.Advice;
import io.brokerbench.coordinator.Footprint;
import io.brokerbench.coordinator.NamedWorker;
import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.testbed.Turns;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.JvmChoice;
import io.brokerbench.workload.PriceList;
import io.brokerbench.workload.WorkersFile;
import io.brokerbench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How and where to run, whatever the settings come from. Shared by {@code run} and {@code rerun}. */
final class RunOptions {
    @Mixin
    private WorkerOptions workerOptions = new WorkerOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The result file. The HTML report goes beside it; an earlier result is renamed.")
    private Path output;

    @Option(
            names = "--local-broker",
            description = "Start the driver's broker on this machine, whatever addresses the file names.")
    private boolean localBroker;

    @Option(
            names = "--trials",
            paramLabel = "N",
            description = "Repeat each run, interleaved, and give means with 95%% intervals.")
    private int trials = 1;

    @Option(
            names = "--fresh",
            description = "Start a sweep or trials afresh, and reuse no run of an unfinished attempt.")
    private boolean fresh;

    @Option(names = "--testbed", paramLabel = "FILE", hidden = true, description = "Given by `bin/testbed run`.")
    private Path testbed;

    @Mixin
    private PricesOption prices = new PricesOption();

    @Mixin
    private WatchOptions watchOptions = new WatchOptions();

    WorkerOptions workers() {
        return workerOptions;
    }

    Optional<Path> output() {
        return Optional.ofNullable(output);
    }

    Optional<PriceList> prices() {
        return prices.read();
    }

    boolean usesLocalBroker() {
        return localBroker;
    }

    void useLocalBroker() {
        localBroker = true;
    }

    /**
     * Runs them all, and returns the worst exit code.
     *
     * @param identity a short name for the command, under which it resumes
     */
    int run(Shell shell, DriverCatalog catalog, List<Pairing> pairings, String identity) throws IOException {
        WorkersFile site = workerOptions.site(shell.console());
        WatchOptions.Chosen watched = watchOptions.over(site);
        Launcher launcher = new Launcher(
                shell,
                catalog,
                WorkerOptions.remote(site.workers()),
                workerOptions,
                watched,
                localBroker,
                prices.read(),
                Optional.ofNullable(testbed).map(file -> Turns.read(file, watched.observers())));
        if (output != null && Files.isDirectory(output)) {
            throw new BadInputException(
                    output + ": is a folder; give --output a file name, such as " + output.resolve("result.json"));
        }
        check(pairings, launcher);
        Agenda agenda = Agenda.of(pairings, trials, launcher::processSpec);
        OutputNames names = new OutputNames(output, agenda.entries().size() > 1);
        Series series = new Series(shell, agenda, launcher, names);
        if (!agenda.isExperiment()) {
            return series.runPlain();
        }
        try (Progress progress = Progress.open(names.progress(identity), fresh)) {
            return series.runExperiment(progress);
        }
    }

    /** Refuses now what would otherwise stop a later run, after earlier ones took their time. */
    static void check(List<Pairing> pairings, Launcher launcher) {
        Set<String> problems = new LinkedHashSet<>();
        List<NamedWorker> running = launcher.running();
        for (Pairing choice : pairings) {
            Workload workload = choice.workload();
            JvmChoice workerJvm = workload.workerJvm();
            problems.addAll(Advice.objections(workload, choice.driver()));
            launcher.objectionToEvents(choice).ifPresent(problems::add);
            if (workerJvm.isChosen() && !running.isEmpty()) {
                problems.add(
                        "workload \"" + workload.name() + "\": worker.jvmOptions and worker.javaHome are for workers"
                                + " that the run starts; give running workers JVM_OPTS and JAVA_HOME, or use --local-workers");
            }
            if (launcher.localRequest(choice.driver()).isPresent()) {
                StartedBroker.recipe(choice.driver());
                if (workload.existing().inUse()) {
                    problems.add("workload \"" + workload.name() + "\" needs existing topics, and the local broker of "
                            + choice.driverPath()
                            + " starts empty; use a driver file that names a running broker, with no local: block");
                }
                running.stream()
                        .filter(worker -> !worker.host().matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]"))
                        .findFirst()
                        .ifPresent(
                                worker -> problems.add(
                                        choice.driverPath() + ": a local broker listens on loopback, where worker "
                                                + worker.address()
                                                + " cannot reach it; use a driver file that names a broker, with no local: block"));
            }
            if (running.isEmpty()) {
                List<Long> heaps = Collections.nCopies(
                        Math.max(1, launcher.workerOptions().toStart(workerJvm)),
                        workerJvm.maxHeapBytes().orElse(Runtime.getRuntime().maxMemory()));
                Footprint.excess(workload, List.of(choice.driver()), heaps)
                        .ifPresent(excess -> problems.add("workload \"" + workload.name() + "\": " + excess));
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(List.copyOf(problems));
        }
    }
}
