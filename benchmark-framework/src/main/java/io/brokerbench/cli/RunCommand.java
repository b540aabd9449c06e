package io.brokerbench.cli;

import io.brokerbench.coordinator.Footprint;
import io.brokerbench.coordinator.NamedWorker;
import io.brokerbench.plugin.LoadedDriver;
import io.brokerbench.plugin.LocalRequest;
import io.brokerbench.report.TerminalSummary;
import io.brokerbench.result.Result;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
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

    RunCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        InputFiles.Checked input = files.read(shell);
        List<NamedWorker> running = workerOptions.running(shell.console());
        check(input, running);
        Launcher launcher = new Launcher(shell, input, running, workerOptions);
        OutputNames names = new OutputNames(
                output, input.workloads().size() * input.drivers().size() > 1);
        List<Result> results = new ArrayList<>();
        int code = ExitCode.OK;
        for (Workload workload : input.workloads()) {
            for (InputFiles.DriverChoice choice : input.drivers()) {
                if (shell.stop().requested()) {
                    return ExitCode.INTERRUPTED;
                }
                try {
                    Result result = launcher.run(
                            workload,
                            choice,
                            localRequest(choice.driver()),
                            names.next(workload.name(), choice.driver().name()));
                    results.add(result);
                    code = ExitCode.worse(code, ExitCode.of(result.summary().verdict()));
                } catch (IOException | RuntimeException e) {
                    code = ExitCode.worse(code, shell.report(e));
                }
            }
        }
        if (results.size() > 1) {
            shell.console().result("\n" + TerminalSummary.table(results));
        }
        return code;
    }

    private Optional<LocalRequest> localRequest(LoadedDriver driver) {
        // The simulated broker is always here, so there is nothing to ask of it.
        boolean asked = localBroker && !driver.call(driver.driver()::traits).simulated();
        return driver.local().or(() -> asked ? Optional.of(LocalRequest.DEFAULT) : Optional.empty());
    }

    /** Refuses now what would otherwise stop a later run, after earlier ones took their time. */
    private void check(InputFiles.Checked input, List<NamedWorker> running) {
        if (input.drivers().isEmpty() || input.workloads().isEmpty()) {
            throw new BadInputException("a run needs a driver file and a workload file, as in\n"
                    + "  benchmark --drivers kafka.yaml workloads/1-topic-100-partitions.yaml");
        }
        if (output != null && Files.isDirectory(output)) {
            throw new BadInputException(
                    output + ": is a folder; give --output a file name, such as " + output.resolve("result.json"));
        }
        Set<String> problems = new LinkedHashSet<>();
        input.workloads().forEach(workload -> problems.addAll(Unsupported.in(workload)));
        for (InputFiles.DriverChoice choice : input.drivers()) {
            if (localRequest(choice.driver()).isPresent()) {
                StartedBroker.recipe(choice.driver());
                running.stream()
                        .filter(worker -> !worker.host().matches("(?i)localhost|127(\\.\\d+){3}|\\[::1]"))
                        .findFirst()
                        .ifPresent(
                                worker -> problems.add(
                                        choice.path() + ": a local broker listens on loopback, where worker "
                                                + worker.address()
                                                + " cannot reach it; use a driver file that names a broker, with no local: block"));
            }
            if (running.isEmpty()) {
                List<Long> heaps = Collections.nCopies(
                        Math.max(1, workerOptions.toStart()),
                        Runtime.getRuntime().maxMemory());
                input.workloads().forEach(workload -> Footprint.excess(workload, List.of(choice.driver()), heaps)
                        .ifPresent(excess -> problems.add("workload \"" + workload.name() + "\": " + excess)));
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(List.copyOf(problems));
        }
    }
}
