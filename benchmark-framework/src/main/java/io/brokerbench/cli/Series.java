package io.brokerbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.brokerbench.coordinator.RunRequest;
import io.brokerbench.report.HtmlReport;
import io.brokerbench.report.SweepReport;
import io.brokerbench.report.TerminalSummary;
import io.brokerbench.report.TrialGroup;
import io.brokerbench.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Carries out an agenda. A run that fails does not stop the later ones. */
final class Series {
    private final Shell shell;
    private final Agenda agenda;
    private final Launcher launcher;
    private final OutputNames names;
    private final Map<Agenda.Entry, Result> results = new LinkedHashMap<>();
    private int code = ExitCode.OK;
    private String id = RunRequest.newRunId();

    Series(Shell shell, Agenda agenda, Launcher launcher, OutputNames names) {
        this.shell = shell;
        this.agenda = agenda;
        this.launcher = launcher;
        this.names = names;
    }

    /** Runs each workload with each driver, and returns the worst exit code. */
    int runPlain() throws IOException {
        try (LocalProcesses processes = new LocalProcesses(shell)) {
            for (Agenda.Entry entry : agenda.entries()) {
                if (shell.stop().requested()) {
                    return ExitCode.INTERRUPTED;
                }
                Pairing pairing = entry.pairing();
                run(
                        entry,
                        names.next(pairing.workload().name(), pairing.driver().name()),
                        processes);
            }
        }
        if (results.size() > 1) {
            List<Result> all = List.copyOf(results.values());
            List<Pairing> pairings =
                    results.keySet().stream().map(Agenda.Entry::pairing).toList();
            shell.console().result("\n" + TerminalSummary.table(all) + Namesakes.of(pairings));
            savePage(HtmlReport.of(all));
        }
        return code;
    }

    /** Runs what is left of a sweep or of trials, and returns the worst exit code, reused runs included. */
    int runExperiment(Progress progress) throws IOException {
        shell.console().note(agenda.plan(reuse(progress)));
        List<Agenda.Entry> entries = agenda.entries();
        try (LocalProcesses processes = new LocalProcesses(shell)) {
            for (int i = 0; i < entries.size() && !shell.stop().requested(); i++) {
                Agenda.Entry entry = entries.get(i);
                if (!results.containsKey(entry)) {
                    shell.console().note("\n[" + (i + 1) + "/" + entries.size() + "] " + agenda.label(entry));
                    Pairing pairing = entry.pairing();
                    Path name = names.next(
                            pairing.workload().name(),
                            pairing.driver().name(),
                            pairing.cell().swept(),
                            agenda.trials() > 1 ? OptionalInt.of(entry.trial()) : OptionalInt.empty());
                    Optional<Result> finished = run(entry, name, processes).filter(Result::finished);
                    if (finished.isPresent()) {
                        progress.add(key(entry), finished.get().run().id(), name);
                    }
                }
            }
        }
        List<TrialGroup> groups = agenda.groups(results);
        shell.console().result("\n" + SweepReport.table(groups));
        if (results.size() > 1 && !shell.stop().requested()) {
            savePage(HtmlReport.of(
                    groups.stream().flatMap(group -> group.results().stream()).toList()));
        }
        long left = entries.size()
                - results.values().stream().filter(Result::finished).count();
        if (left == 0) {
            progress.forget();
        } else {
            shell.console()
                    .note(left + " of " + entries.size() + " runs did not finish; the same command runs only those");
        }
        return shell.stop().requested() ? ExitCode.INTERRUPTED : code;
    }

    private Map<Agenda.Entry, Path> reuse(Progress progress) {
        Map<Agenda.Entry, Path> reused = new HashMap<>();
        for (Agenda.Entry entry : agenda.entries()) {
            progress.find(key(entry)).ifPresent(earlier -> {
                keep(entry, earlier.result());
                names.keep(earlier.file());
                id = earlier.result().run().series();
                reused.put(entry, earlier.file());
            });
        }
        return reused;
    }

    private String key(Agenda.Entry entry) {
        return entry.settings() + " " + entry.trial() + " " + launcher.circumstances();
    }

    private Optional<Result> run(Agenda.Entry entry, Path name, LocalProcesses processes) {
        Optional<Pairing> next = agenda.nextInRound(entry, other -> !results.containsKey(other));
        try {
            Result result = launcher.run(entry.pairing(), name, id, processes, next);
            keep(entry, result);
            return Optional.of(result);
        } catch (IOException | RuntimeException e) {
            code = ExitCode.worse(code, shell.report(e));
            return Optional.empty();
        }
    }

    private void keep(Agenda.Entry entry, Result result) {
        results.put(entry, result);
        code = ExitCode.worse(code, ExitCode.of(result.summary().verdict()));
    }

    private void savePage(String html) throws IOException {
        Path page = names.page(agenda.pairings().get(0).workload().name());
        Files.write(page, html.getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
        shell.console().result("\nReport of all runs: " + page + "\n");
    }
}
