package io.brokerbench.coordinator;

import io.brokerbench.driver.Clock;
import io.brokerbench.load.LoadPlan;
import io.brokerbench.metrics.Timeline;
import io.brokerbench.protocol.Command;
import io.brokerbench.protocol.TickReport;
import io.brokerbench.result.Interval;
import io.brokerbench.result.MessageCounts;
import io.brokerbench.result.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The load itself: starts it, merges the workers' ticks into intervals, and sees it to its end. */
final class Measurement {
    private static final long INTERRUPTED_DRAIN_NANOS = 2_000_000_000;
    private static final long PROGRESS_MICROS = 900_000;
    private static final Duration TICK_PATIENCE = Duration.ofSeconds(60);

    private final Crew crew;
    private final Clock clock;
    private final Plan plan;
    private final RunObserver observer;
    private final Accounts accounts;
    private final Course course;

    /** The backlog that came before this load, or null. */
    private final Measurement earlier;

    private final Watch watch;
    private final Saboteur saboteur;
    private final Recording recording;
    private final List<Interval> unshown = new ArrayList<>();
    private long sendingNanos;
    private long originNanos;
    private long lastNanos = Long.MIN_VALUE;
    private long interruptedNanos = Long.MAX_VALUE;

    Measurement(
            Crew crew,
            Watch watch,
            Saboteur saboteur,
            Clock clock,
            Plan plan,
            RunObserver observer,
            Measurement earlier) {
        this.crew = crew;
        this.clock = clock;
        this.plan = plan;
        this.observer = observer;
        this.accounts = new Accounts(plan.workload(), earlier == null ? null : earlier.accounts);
        this.course = plan.kind() == Plan.Kind.BACKLOG
                ? new BacklogCourse(crew, clock, plan.workload())
                : new PlainCourse(crew, plan.workload());
        this.earlier = earlier;
        this.watch = watch;
        this.saboteur = saboteur;
        this.recording = new Recording(plan, watch, observer, earlier == null ? null : earlier.recording);
    }

    /** Runs the load. Whatever it throws, what was measured until then stays readable. */
    void run(boolean ordered) {

        LoadPlan load = plan.startingAt(clock.nanoTime() + crew.leadNanos());
        Timeline timeline = load.timeline();
        originNanos = earlier == null ? timeline.startOfStep(Plan.WINDOW) : earlier.originNanos;
        crew.send(new Command.StartLoad(load));
        course.begin(timeline);
        watch.follow(timeline, plan.kind() != Plan.Kind.STEP);
        saboteur.start(timeline.startOfStep(Plan.WINDOW));
        try {
            follow(load, ordered);
        } finally {
            saboteur.stop();
            watch.rest(lastNanos);
        }
        recording.flush();
    }

    private void follow(LoadPlan load, boolean ordered) {
        Timeline timeline = load.timeline();
        Watchdog watchdog = new Watchdog(
                plan.workload().failureLimits().acknowledgementTimeout(),
                !plan.workload().events().isEmpty());
        Drain drain = null;
        for (long tick = 0; ; tick++) {
            Interval interval = merge(timeline, tick);
            long endNanos = timeline.endOfTick(tick);
            saboteur.report(observer);
            if (interrupted()) {
                boolean settled = accounts.allAnswered() && accounts.backlog() == 0;
                if (settled || endNanos > interruptedNanos + INTERRUPTED_DRAIN_NANOS) {
                    throw new RunInterrupted();
                }
                continue;
            }
            course.observe(tick, interval, accounts);
            if (crew.links().stream()
                    .anyMatch(link -> endNanos <= link.clockSync().ranAheadToNanos() + timeline.tickNanos())) {
                // What such a tick lacks comes with a later one, so its silence proves nothing.
                continue;
            }
            watchdog.observe(interval, accounts);
            if (drain == null) {
                drain = course.overtimeAfter(tick)
                        .map(overtime -> new Drain(crew, clock, plan.workload(), accounts, watchdog, ordered, overtime))
                        .orElse(null);
            }
            if (drain != null && drain.isOverAfter(interval, endNanos, endNanos <= load.cutoffNanos(Plan.WINDOW))) {
                watchdog.checkEnd(accounts, drain.timeoutMicros());
                return;
            }
        }
    }

    List<Interval> intervals() {
        return recording.intervals();
    }

    long sampleMillis() {
        return recording.sampleMillis();
    }

    Accounts accounts() {
        return accounts;
    }

    Outcome outcome(String failure, String interruption) {

        long clockErrorMicros = (crew.clockErrorNanos() + 999) / 1000;
        return new Outcome(
                failure,
                interruption,
                scheduled(),
                earlier == null ? messages() : earlier.messages().plus(messages()),
                accounts.sendError(),
                accounts.exact(),
                clockErrorMicros,
                (earlier == null ? course : earlier.course).backlogDrained().orElse(null),
                accounts.statuses(),
                saboteur.done(),
                null,
                null,
                null,
                null,
                null);
    }

    private long scheduled() {
        return plan.shape()
                .schedule()
                .map(schedule -> schedule.dueWithin(sendingNanos))
                .orElse(0L);
    }

    private MessageCounts messages() {
        return accounts.messages(scheduled());
    }

    private boolean interrupted() {
        return interruptedNanos != Long.MAX_VALUE;
    }

    private Interval merge(Timeline timeline, long tick) {
        int step = timeline.stepOfTick(tick);
        long start = timeline.startOfTick(tick);
        long end = timeline.endOfTick(tick);

        crew.enter(activity(step == Plan.WARMUP ? Interval.Phase.WARMUP : course.phaseOf(tick, false)));
        accounts.add(awaitReports(end));

        Interval.Phase phase =
                step == Plan.WARMUP ? Interval.Phase.WARMUP : course.phaseOf(tick, end > interruptedNanos);
        sendingNanos += isSending(phase) ? end - start : 0;
        long startMicros = Math.floorDiv(start - originNanos, 1000);
        Interval interval = accounts.interval(phase, startMicros, Math.floorDiv(end - originNanos, 1000) - startMicros);

        boolean endsStep = timeline.stepOfTick(tick + 1) != step;
        if (!unshown.isEmpty() && unshown.get(0).phase() != phase) {
            unshown.clear();
        }
        unshown.add(interval);
        if (endsStep || Interval.sum(unshown, Interval::lengthMicros) >= PROGRESS_MICROS) {
            long remainingNanos =
                    step == Plan.WARMUP ? timeline.startOfStep(Plan.WINDOW) - end : course.remainingNanos(tick);
            observer.progress(Interval.join(unshown), Math.max(0, remainingNanos) / 1_000_000);
            unshown.clear();
        }
        lastNanos = end;
        recording.add(new Recording.Tick(interval, start, end, endsStep, outcome(null, null)));
        return interval;
    }

    private boolean isSending(Interval.Phase phase) {
        return switch (phase) {
            case MEASURE, BUILD -> true;
            case CATCH_UP -> !plan.workload().backlog().orElseThrow().consumerOnly();
            case WARMUP, SETTLE, DRAIN -> false;
        };
    }

    private static String activity(Interval.Phase phase) {
        return switch (phase) {
            case WARMUP -> "warming up";
            case BUILD -> "building the backlog";
            case CATCH_UP -> "draining the backlog";
            case MEASURE -> "measuring";
            case SETTLE, DRAIN -> "draining";
        };
    }

    private List<TickReport> awaitReports(long endNanos) {
        while (true) {
            if (!interrupted() && crew.stopRequested()) {
                interruptedNanos = clock.nanoTime();
                saboteur.stop();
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
