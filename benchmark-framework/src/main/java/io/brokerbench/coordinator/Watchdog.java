package io.brokerbench.coordinator;

import io.brokerbench.result.Interval;
import io.brokerbench.result.Sentences;
import io.brokerbench.workload.Durations;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;

/** Notices that the broker has stopped acknowledging. */
final class Watchdog {
    /** Fewer failures in a row than this, at the very end, are not yet an outage. */
    private static final int TICKS_OF_FAILURES = 2;

    private static final int TELLING_TICKS = 8;

    private final Duration timeout;
    private final boolean faults;
    private final Deque<Long> waitingLately = new ArrayDeque<>();
    private long silentMicros;
    private int failingTicks;

    /** @param faults whether the workload breaks the broker on purpose */
    Watchdog(Duration timeout, boolean faults) {
        this.timeout = timeout;
        this.faults = faults;
    }

    /**
     * Whether the sends that still wait were forgotten in a fault: as many waited all through the window's
     * last ticks, while later ones were acknowledged. They are no sign that the broker has stopped.
     */
    boolean onlyForgottenWait(Accounts accounts) {
        return waitingLately.size() == TELLING_TICKS && accounts.inFlight() <= Collections.min(waitingLately);
    }

    /** Throws once sends have waited, or failed, for the whole time-out with nothing acknowledged. */
    void observe(Interval tick, Accounts accounts) {
        if (faults && tick.phase() == Interval.Phase.MEASURE) {
            waitingLately.add(tick.acknowledged() > 0 ? accounts.inFlight() : 0);
            if (waitingLately.size() > TELLING_TICKS) {
                waitingLately.remove();
            }
        }
        if (tick.acknowledged() > 0) {
            silentMicros = 0;
            failingTicks = 0;
        } else if ((accounts.inFlight() > 0 && !(tick.phase() == Interval.Phase.DRAIN && onlyForgottenWait(accounts)))
                || tick.failed() > 0) {
            silentMicros += tick.lengthMicros();
            failingTicks += tick.failed() > 0 ? 1 : 0;
        }
        if (silentMicros >= timeout.toNanos() / 1000) {
            throw failure(
                    "nothing was acknowledged for " + Durations.format(timeout) + " (acknowledgementTimeout)",
                    accounts);
        }
    }

    /** Throws if the run's last sends all failed, or were never answered. */
    void checkEnd(Accounts accounts, long quietMicros) {
        if (failingTicks >= TICKS_OF_FAILURES || (accounts.inFlight() > 0 && silentMicros >= quietMicros)) {
            throw failure("nothing was acknowledged from some point to the end of the run", accounts);
        }
    }

    private static RunFailure failure(String what, Accounts accounts) {
        return new RunFailure(what
                + Sentences.counting(
                        ", with %,d {send|sends} waiting%s",
                        accounts.inFlight(),
                        accounts.sendError() == null ? "" : "; the first error: " + accounts.sendError()));
    }
}
