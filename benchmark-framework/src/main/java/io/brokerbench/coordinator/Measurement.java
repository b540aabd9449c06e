package io.brokerbench.coordinator;

import io.brokerbench.driver.Clock;
import io.brokerbench.load.LoadPlan;
import io.brokerbench.metrics.Timeline;
import io.brokerbench.protocol.Command;
import io.brokerbench.protocol.TickReport;
import io.brokerbench.result.Interval;
import io.brokerbench.result.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The load itself: starts it, merges the workers' ticks into intervals, and sees it to its end. */
final class Measurement {
    /** Time for every worker to hear of the start. One that hears late shows it as send delay. */
    private static final long REMOTE_LEAD_NANOS = 400_000_000;

    private static final long LOCAL_LEAD_NANOS = 50_000_000;
    private static final long INTERRUPTED_DRAIN_NANOS = 2_000_000_000;
    private static final long PROGRESS_MICROS = 900_000;
    private static final Duration TICK_PATIENCE = Duration.ofSeconds(60);

    private final Crew crew;
    private final Clock clock;
    private final Plan plan;
    private final RunObserver observer;
    private final Accounts accounts;
    private final List<Interval> intervals = new ArrayList<>();
    private final List<Interval> unrecorded = new ArrayList<>();
    private final List<Interval> unshown = new ArrayList<>();
    private long measuredNanos;
    private long interruptedNanos = Long.MAX_VALUE;

    Measurement(Crew crew, Clock clock, Plan plan, RunObserver observer) {
        this.crew = crew;
        this.clock = clock;
        this.plan = plan;
        this.observer = observer;
        this.accounts = new Accounts(plan.workload());
    }

    /** Runs the load. Whatever it throws, what was measured until then stays readable. */
    void run(boolean ordered) throws IOException {
        boolean inProcess =
                crew.links().stream().allMatch(link -> link.named().address().equals(NamedWorker.IN_PROCESS));
        Watchdog watchdog = new Watchdog(plan.workload().failureLimits().acknowledgementTimeout());
        Drain drain = new Drain(crew, clock, plan.workload(), accounts, ordered);
        LoadPlan load = plan.startingAt(clock.nanoTime() + (inProcess ? LOCAL_LEAD_NANOS : REMOTE_LEAD_NANOS));
        Timeline timeline = load.timeline();
        crew.send(new Command.StartLoad(load));
        for (long tick = 0; ; tick++) {
            Interval interval = merge(timeline, tick);
            long endNanos = timeline.endOfTick(tick);
            if (interrupted()) {
                boolean settled = accounts.allAnswered() && accounts.backlog() == 0;
                if (settled || endNanos > interruptedNanos + INTERRUPTED_DRAIN_NANOS) {
                    throw new RunInterrupted();
                }
                continue;
            }
            if (crew.links().stream()
                    .anyMatch(link -> endNanos <= link.clockSync().ranAheadToNanos() + timeline.tickNanos())) {
                // What such a tick lacks comes with a later one, so its silence proves nothing.
                continue;
            }
            watchdog.observe(interval, accounts);
            if (interval.phase() == Interval.Phase.DRAIN
                    && drain.isOverAfter(interval, endNanos, endNanos <= load.cutoffNanos(Plan.WINDOW))) {
                watchdog.checkEnd(accounts, drain.timeoutMicros());
                return;
            }
        }
    }

    List<Interval> intervals() {
        List<Interval> all = new ArrayList<>(intervals);
        if (!unrecorded.isEmpty()) {
            all.add(Interval.join(unrecorded));
        }
        return all;
    }

    Accounts accounts() {
        return accounts;
    }

    Outcome outcome(String failure, String interruption) {
        long scheduled = plan.shape()
                .schedule()
                .map(schedule -> schedule.dueWithin(measuredNanos))
                .orElse(0L);
        long clockErrorMicros = (crew.clockErrorNanos() + 999) / 1000;
        return new Outcome(
                failure,
                interruption,
                scheduled,
                accounts.messages(scheduled),
                accounts.sendError(),
                accounts.exact(),
                clockErrorMicros);
    }

    private boolean interrupted() {
        return interruptedNanos != Long.MAX_VALUE;
    }

    private Interval merge(Timeline timeline, long tick) throws IOException {
        int step = timeline.stepOfTick(tick);
        long start = timeline.startOfTick(tick);
        long end = timeline.endOfTick(tick);
        long windowStart = timeline.startOfStep(Plan.WINDOW);
        crew.enter(step == Plan.WARMUP ? "warming up" : step == Plan.WINDOW ? "measuring" : "draining");
        accounts.add(awaitReports(end));

        // The window of an interrupted run ends with its last whole tick.
        boolean measured = step == Plan.WINDOW && end <= interruptedNanos;
        Interval.Phase phase =
                step == Plan.WARMUP ? Interval.Phase.WARMUP : measured ? Interval.Phase.MEASURE : Interval.Phase.DRAIN;
        measuredNanos += measured ? end - start : 0;
        long startMicros = Math.floorDiv(start - windowStart, 1000);
        Interval interval = accounts.interval(phase, startMicros, Math.floorDiv(end - windowStart, 1000) - startMicros);

        boolean endsStep = timeline.stepOfTick(tick + 1) != step;
        if (!unrecorded.isEmpty() && unrecorded.get(0).phase() != phase) {
            record();
            unshown.clear();
        }
        unshown.add(interval);
        if (endsStep || Interval.sum(unshown, Interval::lengthMicros) >= PROGRESS_MICROS) {
            observer.progress(
                    Interval.join(unshown),
                    Math.max(0, timeline.startOfStep(Math.min(step + 1, Plan.STEPS)) - end) / 1_000_000);
            unshown.clear();
        }
        unrecorded.add(interval);
        if (endsStep || Interval.sum(unrecorded, Interval::lengthMicros) >= plan.intervalNanos() / 1000 - 1) {
            record();
        }
        return interval;
    }

    private void record() throws IOException {
        Interval interval = Interval.join(unrecorded);
        unrecorded.clear();
        intervals.add(interval);
        observer.recorded(interval, outcome(null, null));
    }

    private List<TickReport> awaitReports(long endNanos) {
        while (true) {
            if (!interrupted() && crew.stopRequested()) {
                interruptedNanos = clock.nanoTime();
                crew.send(new Command.StopSending());
            }
            if (crew.links().stream().noneMatch(link -> link.ticks().isEmpty())) {
                // A worker that has failed goes on reporting, so look for failures here too.
                if (crew.links().stream().anyMatch(link -> link.ticks().size() == 1)) {
                    crew.check();
                }
                return crew.links().stream().map(link -> link.ticks().remove()).toList();
            }
            crew.check();
            if (interrupted() && clock.nanoTime() > interruptedNanos + 2 * INTERRUPTED_DRAIN_NANOS) {
                throw new RunInterrupted();
            }
            if (clock.nanoTime() - endNanos > TICK_PATIENCE.toNanos()) {
                throw new RunFailure(
                        "a worker's measurements are over " + TICK_PATIENCE.toSeconds() + " s late; it is overloaded");
            }
            crew.pause();
        }
    }
}
