package io.brokerbench.cli;

import io.brokerbench.coordinator.NamedWorker;
import io.brokerbench.doctor.Finding;
import io.brokerbench.driver.BrokerException;
import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.result.Result;
import io.brokerbench.result.Verdict;
import io.brokerbench.workload.DriverFile;
import io.brokerbench.workload.JvmChoice;
import io.brokerbench.workload.Overrides;
import io.brokerbench.workload.SweepCell;
import io.brokerbench.workload.Workload;
import io.brokerbench.workload.WorkloadReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Proves that brokers can be used, with a very short run in which every worker has a client. */
final class BrokerCheck {
    private static final String CHECK = "broker";

    private final Shell shell;
    private final Launcher launcher;
    private final List<Pairing> pairings = new ArrayList<>();

    /**
     * Reads the driver files.
     *
     * @throws BadInputException if one is wrong
     */
    BrokerCheck(
            Shell shell,
            WorkerOptions options,
            List<NamedWorker> workers,
            List<Path> driverPaths,
            List<String> assignments) {
        this.shell = shell;
        DriverCatalog catalog = shell.drivers();
        launcher = new Launcher(
                shell,
                catalog,
                workers,
                options,
                WatchOptions.Chosen.NOTHING_MORE,
                false,
                Optional.empty(),
                Optional.empty());
        Overrides overrides = Overrides.parse(assignments);
        int clients = Math.max(1, Math.max(workers.size(), options.toStart(JvmChoice.NONE)));
        Workload workload = WorkloadReader.read(
                Map.of(
                        "name",
                        "doctor",
                        "partitionsPerTopic",
                        clients,
                        "producersPerTopic",
                        clients,
                        "consumerPerSubscription",
                        clients,
                        "messageSize",
                        100,
                        "producerRate",
                        20 * clients,
                        "warmupDuration",
                        "0s",
                        "testDuration",
                        "500ms"),
                overrides);
        for (Path given : driverPaths) {
            Path path = shell.installation().driverFile(given);
            DriverFile file = DriverFile.read(path, overrides);
            pairings.add(new Pairing(
                    new SweepCell(workload, overrides, Map.of()),
                    path,
                    file,
                    shell.stop().interruptibly(() -> catalog.load(file))));
        }
        RunOptions.check(pairings, launcher);
    }

    List<Finding> findings(boolean workersAnswer) throws IOException {
        List<Finding> findings = new ArrayList<>();
        for (Pairing pairing : pairings) {
            String subject = pairing.driverPath().getFileName().toString();
            if (!workersAnswer) {
                findings.add(Finding.warning(
                        subject, CHECK, "not tried, since a worker does not answer", "Mend the workers first."));
            } else if (!shell.stop().requested()) {
                shell.console().note("trying " + subject);
                findings.add(attempt(subject, pairing));
            }
        }
        return findings;
    }

    private Finding attempt(String subject, Pairing pairing) throws IOException {
        String fix = launcher.localRequest(pairing.driver()).isPresent()
                ? "Mend what that names; a run starts this broker on this machine."
                : "Check that the broker runs, that every worker can reach each address it advertises, and the addresses and credentials in "
                        + pairing.driverPath() + ".";
        try (LocalProcesses processes = new LocalProcesses(shell)) {
            Result result = launcher.tryOut(pairing, processes, Files.createTempDirectory("brokerbench-logs-"));
            Verdict verdict = result.summary().verdict();
            if (ExitCode.of(verdict) != ExitCode.OK) {
                return Finding.problem(subject, CHECK, result.summary().reason(), fix);
            }
            processes.discardLogs();
            return Finding.ok(
                    subject,
                    CHECK,
                    result.broker().kind() + " " + result.broker().version() + " took "
                            + result.summary().messages().acknowledged() + " messages, and lost none");
        } catch (BrokerException e) {
            return Finding.problem(subject, CHECK, e.getMessage(), fix);
        }
    }
}
