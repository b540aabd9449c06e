package io.brokerbench.cli;

import io.brokerbench.coordinator.RunObserver;
import io.brokerbench.report.ProgressLine;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Journal;
import io.brokerbench.result.Outcome;
import io.brokerbench.result.Result;
import java.io.IOException;

/** Shows a run's progress, and journals its intervals. */
record LiveRun(Console console, Journal journal) implements RunObserver {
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
        journal.begin(empty);
    }

    @Override
    public void progress(Interval interval, long remainingMillis) {
        console.note(ProgressLine.of(interval, remainingMillis));
    }

    @Override
    public void recorded(Interval interval, Outcome soFar) throws IOException {
        journal.append(interval, soFar);
    }
}
