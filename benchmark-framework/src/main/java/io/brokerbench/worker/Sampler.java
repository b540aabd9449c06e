package io.brokerbench.worker;

import io.brokerbench.driver.Clock;
import io.brokerbench.load.Receivers;
import io.brokerbench.load.Senders;
import io.brokerbench.metrics.EncodedTally;
import io.brokerbench.metrics.HarnessUse;
import io.brokerbench.metrics.Recorder;
import io.brokerbench.metrics.Timeline;
import io.brokerbench.protocol.TickReport;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Closes each tick when its time is up, and keeps the report until the coordinator has it. */
final class Sampler {
    /** Lets threads that read the clock just before the end of a tick finish their record. */
    private static final long GRACE_NANOS = 2_000_000;

    private static final int MAX_REPORTS_PER_POLL = 100;

    private final Clock clock;
    private final Recorder recorder;
    private final Senders senders;
    private final Receivers receivers;
    private final RunContext context;
    private final HarnessMonitor monitor = new HarnessMonitor();
    private final Deque<TickReport> reports = new ArrayDeque<>();
    private volatile Timeline timeline;
    private Thread thread;

    Sampler(Clock clock, Recorder recorder, Senders senders, Receivers receivers, RunContext context) {
        this.clock = clock;
        this.recorder = recorder;
        this.senders = senders;
        this.receivers = receivers;
        this.context = context;
    }

    void start(Timeline started) {
        timeline = started;
        thread = clock.start("brokerbench-sampler", () -> {
            try {
                sample();
            } catch (RuntimeException | Error e) {
                context.fail(e);
            }
        });
    }

    void replan(Timeline changed) {
        timeline = changed;
    }

    void stop() {
        if (thread != null) {
            thread.interrupt();
            clock.unpark(thread);
        }
    }

    synchronized List<TickReport> reportsFrom(long tick) {
        reports.removeIf(report -> report.tick() < tick);
        return reports.stream().limit(MAX_REPORTS_PER_POLL).toList();
    }

    private void sample() {
        long wokeNanos = clock.nanoTime();
        monitor.sinceLast(senders.activity());
        for (long tick = 0; ; tick++) {
            long wakeNanos = Math.max(wokeNanos, timeline.endOfTick(tick) + GRACE_NANOS);
            clock.sleepUntil(wakeNanos);
            wokeNanos = clock.nanoTime();
            if (Thread.currentThread().isInterrupted()) {
                return;
            }
            HarnessUse use = monitor.sinceLast(senders.activity());
            // Tallies first: then no message is counted as answered without being counted as sent.
            List<EncodedTally> tallies = recorder.collect(tick);
            String sendError = senders.firstError().map(context::describe).orElse(null);
            var report = new TickReport(
                    tick,
                    tallies,
                    senders.progress(),
                    use,
                    receivers.foreign(),
                    receivers.unreadable(),
                    sendError,
                    wokeNanos - wakeNanos);
            synchronized (this) {
                reports.add(report);
            }
            context.events().ticked(report);
        }
    }
}
