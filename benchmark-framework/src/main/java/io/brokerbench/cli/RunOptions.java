package io.brokerbench.cli;

import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.plugin.LoadedDriver;
import io.brokerbench.testbed.Turns;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.PriceList;
import io.brokerbench.workload.WorkersFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How and where to run, whatever the settings come from. Shared by {@code run}, {@code rerun} and {@code validate}. */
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
        Launcher launcher = launcher(shell, catalog);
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

    /**
     * Refuses what {@link #run} would refuse before it starts a broker or calls a worker, apart from a topology that
     * is too large for this machine.
     */
    void validate(Shell shell, DriverCatalog catalog, List<LoadedDriver> drivers, List<Pairing> pairings) {
        Launcher launcher = launcher(shell, catalog);
        RunChecks checks = new RunChecks(launcher);
        drivers.forEach(checks::localBroker);
        pairings.forEach(checks::pairing);
        checks.refuseIfAny();
        Agenda.of(pairings, trials);
    }

    private Launcher launcher(Shell shell, DriverCatalog catalog) {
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
        return launcher;
    }

    /** Refuses now what would otherwise stop a later run, after earlier ones took their time. */
    static void check(List<Pairing> pairings, Launcher launcher) {
        RunChecks checks = new RunChecks(launcher);
        for (Pairing choice : pairings) {
            checks.pairing(choice);
            checks.footprint(choice);
        }
        checks.refuseIfAny();
    }
}
