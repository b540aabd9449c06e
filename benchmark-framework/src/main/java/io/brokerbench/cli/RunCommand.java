package io.brokerbench.cli;

import io.brokerbench.coordinator.Advice;
import io.brokerbench.coordinator.Footprint;
import io.brokerbench.coordinator.NamedWorker;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.JvmChoice;
import io.brokerbench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@CommandLine.Command(description = "Run each workload with each driver.", sortOptions = false)
final class RunCommand implements Callable<Integer> {
    private final Shell shell;

    @Mixin
    private InputFiles files = new InputFiles();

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

    RunCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        InputFiles.Checked input = files.read(shell);
        Launcher launcher = new Launcher(
                shell, input.catalog(), workerOptions.running(shell.console()), workerOptions, localBroker);
        check(input, launcher);
        Agenda agenda = Agenda.of(input.pairings(), trials);
        OutputNames names = new OutputNames(output, agenda.entries().size() > 1);
        Series series = new Series(shell, agenda, launcher, names);
        if (!agenda.isExperiment()) {
            return series.runPlain();
        }
        try (Progress progress = Progress.open(names.progress(files.identity()), fresh)) {
            return series.runExperiment(progress);
        }
    }

    /** Refuses now what would otherwise stop a later run, after earlier ones took their time. */
    private void check(InputFiles.Checked input, Launcher launcher) {
        if (input.drivers().isEmpty() || input.workloads().isEmpty()) {
            throw new BadInputException("a run needs a driver file and a workload file, as in\n"
                    + "  benchmark --drivers kafka.yaml workloads/1-topic-100-partitions.yaml");
        }
        if (output != null && Files.isDirectory(output)) {
            throw new BadInputException(
                    output + ": is a folder; give --output a file name, such as " + output.resolve("result.json"));
        }
        Set<String> problems = new LinkedHashSet<>();
        List<NamedWorker> running = launcher.running();
        for (Pairing choice : input.pairings()) {
            Workload workload = choice.workload();
            JvmChoice workerJvm = workload.workerJvm();
            problems.addAll(Advice.objections(workload, choice.driver()));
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
                        Math.max(1, workerOptions.toStart(workerJvm)),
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
