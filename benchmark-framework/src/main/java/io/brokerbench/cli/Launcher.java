package io.brokerbench.cli;

import io.brokerbench.coordinator.NamedWorker;
import io.brokerbench.coordinator.Run;
import io.brokerbench.coordinator.RunObserver;
import io.brokerbench.coordinator.RunRequest;
import io.brokerbench.driver.Clock;
import io.brokerbench.load.PayloadRecipe;
import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.plugin.LoadedDriver;
import io.brokerbench.plugin.LocalRequest;
import io.brokerbench.probe.ProcessProbe;
import io.brokerbench.protocol.Machine;
import io.brokerbench.report.TerminalSummary;
import io.brokerbench.result.Result;
import io.brokerbench.result.ResultFiles;
import io.brokerbench.result.Verdict;
import io.brokerbench.testbed.Turns;
import io.brokerbench.worker.LocalMachine;
import io.brokerbench.worker.LocalWorker;
import io.brokerbench.worker.ThisMachine;
import io.brokerbench.worker.WorkerEvents;
import io.brokerbench.workload.JvmChoice;
import io.brokerbench.workload.Price;
import io.brokerbench.workload.PriceList;
import io.brokerbench.workload.Workload;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Surrounds one run with what it needs on this machine: its files, and any broker and workers of its own. */
record Launcher(
        Shell shell,
        DriverCatalog catalog,
        List<NamedWorker> running,
        WorkerOptions workerOptions,
        WatchOptions.Chosen watched,
        boolean localBroker,
        Optional<PriceList> prices,
        Optional<Turns> testbed) {

    /** The broker to start for a driver, if its file or the command asks for one. */
    Optional<LocalRequest> localRequest(LoadedDriver driver) {
        if (testbed.isPresent()) {
            return Optional.empty();
        }
        // The simulated broker is always here, so there is nothing to ask of it.
        boolean asked = localBroker && !driver.call(driver.driver()::traits).simulated();
        return driver.local().or(() -> asked ? Optional.of(LocalRequest.DEFAULT) : Optional.empty());
    }

    /** Why a workload's events have nothing to act on, if they have not. */
    Optional<String> objectionToEvents(Pairing choice) {
        LoadedDriver driver = choice.driver();
        boolean controlled = testbed.isPresent()
                ? !driver.call(driver.driver()::traits).simulated()
                : localRequest(driver).isPresent();
        return choice.workload().events().isEmpty() || controlled
                ? Optional.empty()
                : Optional.of("workload \"" + choice.workload().name()
                        + "\" has events, which act only on a real broker that the run starts, and "
                        + choice.driverPath()
                        + " starts none; use a driver file with a local: block, --local-broker or a testbed");
    }

    /** What shapes a run and is not in its settings. */
    String circumstances() {
        return List.of(
                        running.stream().map(NamedWorker::address).toList(),
                        workerOptions.toStart(JvmChoice.NONE),
                        workerOptions.extraConsumers(),
                        localBroker,
                        watched.observers().stream().map(NamedWorker::address).toList(),
                        watched.profiled(),
                        new TreeMap<>(watched.hardware()),
                        watched.scraping(),
                        System.getProperty("java.home"),
                        ThisMachine.version(),
                        Installation.jvmOptions().stream()
                                .filter(option -> option.startsWith("-X"))
                                .toList())
                .toString();
    }

    /** Runs, saves and prints. {@code series} is the same for all runs of a command. */
    Result run(Pairing choice, Path name, String series) throws IOException {
        Workload workload = choice.workload();

        String runId = RunRequest.newRunId();
        PayloadRecipe payload =
                PayloadRecipe.of(workload.payload(), workload.topology().messageSize());
        Optional<Price> price = prices.flatMap(list -> list.priceOf(
                        name.normalize().toString(), choice.driver().name(), workload.name()))
                .or(() -> testbed.flatMap(Turns::price));
        if (prices.isPresent() && price.isEmpty()) {
            shell.console()
                    .note(
                            "warning: no machine's \"results\" match this run, so it gets no price; `report --prices` can add one later");
        }

        shell.log().protect(choice.driver().settings());
        Optional<RunRequest.Hosted> hosted = testbed.map(
                turns -> shell.stop().interruptibly(() -> turns.prepare(choice.driver(), shell.console()::note)));
        try (ResultFiles files = ResultFiles.reserve(name);
                LogFolder logs = new LogFolder(files.logs(runId), shell.console())) {
            files.earlier().ifPresent(earlier -> shell.console().note("the earlier " + name + " is now " + earlier));
            shell.console()
                    .note("run " + runId + ": " + workload.name() + " on "
                            + choice.driver().name());
            Result result;
            try {
                result = execute(
                        choice,
                        logs.path(),
                        new LiveRun(shell.console(), files.journal()),
                        (driver, broker, machine) -> new RunRequest(
                                runId,
                                workload,
                                payload,
                                driver,
                                workerOptions.extraConsumers(),
                                broker,
                                series,
                                price,
                                Optional.of(watched.plan(machine.get(), source -> files.profile(runId, source))),
                                hosted,
                                broker.map(RunRequest.Local::processes)
                                        .or(() -> hosted.map(RunRequest.Hosted::processes))
                                        .orElse(List.of())));
            } finally {
                if (shell.stop().requested()) {
                    logs.discard();
                }
            }
            if (ExitCode.of(result.summary().verdict()) == ExitCode.OK) {
                logs.discard();
            }
            publish(result, files);
            return result;
        }
    }

    /** Runs without watching, saving or printing. */
    Result tryOut(Pairing choice, Path logs) throws IOException {
        return execute(
                choice,
                logs,
                RunObserver.NONE,
                (driver, broker, machine) -> RunRequest.of(choice.workload(), driver, broker));
    }

    /** Makes a run's request, once any local broker is up. Asking for its machine switches its JMX on. */
    private interface Requester {
        RunRequest request(LoadedDriver driver, Optional<RunRequest.Local> broker, Supplier<Optional<Machine>> machine);
    }

    private Result execute(Pairing choice, Path logs, RunObserver observer, Requester requester) throws IOException {
        Optional<LocalRequest> local = localRequest(choice.driver());
        JvmChoice workerJvm = choice.workload().workerJvm();
        int toStart = workerOptions.toStart(workerJvm);
        shell.log().protect(choice.driver().settings());
        try (StartedBroker broker = local.map(request -> StartedBroker.start(shell, choice.driver(), request, logs))
                        .orElse(null);
                LocalWorkers started = toStart > 0 ? new LocalWorkers() : null;
                LocalMachine own = LocalMachine.of(List.of(ProcessProbe.ofThisJvm()))) {
            List<NamedWorker> workers =
                    started == null ? runningOrOwn(own) : started.start(shell, toStart, workerJvm, logs);
            LoadedDriver driver = broker == null ? choice.driver() : pointedAt(broker, choice);
            Optional<StartedBroker> here = Optional.ofNullable(broker);
            RunRequest request = requester.request(
                    driver,
                    here.map(it -> new RunRequest.Local(
                            it.nodes(),
                            it.running().version(),
                            local.filter(unused -> StartedBroker.recipe(driver).runsOnJvm())
                                    .map(asked -> asked.jvm().describe()),
                            it.host()::failure,
                            it.host().processes())),
                    () -> here.map(it -> LocalMachine.of(it.host().probes())));
            Supplier<Result> run = () -> new Run(request, Clock.SYSTEM, observer, shell.stop()::requested)
                    .execute(workers, ThisMachine.clockId());
            // Only a broker that outlives the run can be left with something to clean up.
            return broker != null || driver.call(driver.driver()::traits).simulated()
                    ? run.get()
                    : RunLocks.ofUser().holding(request.runId(), !running.isEmpty(), run);
        }
    }

    private List<NamedWorker> runningOrOwn(LocalMachine machine) {
        if (!running.isEmpty()) {
            return running;
        }
        return List.of(NamedWorker.inProcess(new LocalWorker(
                catalog,
                Clock.SYSTEM,
                ThisMachine.clockId(),
                InetAddress.getLoopbackAddress(),
                WorkerEvents.IGNORED,
                machine)));
    }

    private LoadedDriver pointedAt(StartedBroker broker, Pairing choice) {
        return catalog.load(choice.driverFile()
                .with(choice.cell().overrides().withDriverKeys(broker.running().overrides())));
    }

    /** The summary comes first, so that a full disk does not take the figures too. */
    private void publish(Result result, ResultFiles files) throws IOException {
        shell.console().result("\n" + TerminalSummary.of(result));
        if (result.summary().verdict() == Verdict.FAILED) {
            shell.console().note("error: " + result.summary().reason());
        }
        Safekeeping.ofUser().save(result, files);
        shell.console().result("\nResult: " + files.result() + "\nReport: " + files.report() + "\n");
    }
}
