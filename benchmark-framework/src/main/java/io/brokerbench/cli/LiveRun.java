package io.brokerbench.cli;

import io.brokerbench.coordinator.RunObserver;
import io.brokerbench.report.ProgressLine;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Journal;
import io.brokerbench.result.Outcome;
import io.brokerbench.result.Result;
import java.io.IOException;
import java.nio.file.Path;

/** Shows a run's progress, and journals its intervals. */
final class LiveRun implements RunObserver {
    private final Console console;
    private final Journal journal;
    private Interval.Phase phase;
    private long doneMicros;

    LiveRun(Console console, Journal journal) {
        this.console = console;
        this.journal = journal;
    }

    @Override
    public void status(String text) {
        console.note(text);
    }

    @Override
    public void started(Result empty) throws IOException {
        empty.warnings().forEach(warning -> console.note("warning: " + warning));
        journal.begin(empty);
    }

    @Override
    public void restarted(Result empty) throws IOException {
        phase = null;
        journal.begin(empty);
    }

    @Override
    public void progress(Interval interval, long remainingMillis) {
        doneMicros = (interval.phase() == phase ? doneMicros : 0) + interval.lengthMicros();
        phase = interval.phase();
        console.columns()
                .ifPresentOrElse(
                        columns ->
                                console.live(ProgressLine.bar(interval, doneMicros / 1000, remainingMillis, columns)),
                        () -> console.note(ProgressLine.of(interval, remainingMillis)));
    }

    @Override
    public void recorded(Interval interval, Outcome soFar) throws IOException {
        journal.append(interval, soFar);
    }

    @Override
    public void profiled(Path file) {
        console.note("profile: " + file);
    }
}
