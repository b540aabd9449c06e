package io.brokerbench.coordinator;

import io.brokerbench.result.Interval;
import io.brokerbench.result.Sentences;
import io.brokerbench.workload.Durations;
import java.time.Duration;

/** Notices that the broker has stopped acknowledging, and so keeps the load from going on. */
final class Watchdog {
    private final Duration timeout;
    private long silentMicros;

    Watchdog(Duration timeout) {
        this.timeout = timeout;
    }

    /**
     * Throws once sends have waited, or failed, for the whole time-out with nothing acknowledged. When all has been
     * sent, those that stay unanswered are judged by their share, like any that failed.
     */
    void observe(Interval tick, Accounts accounts) {
        if (tick.acknowledged() > 0) {
            silentMicros = 0;
        } else if (accounts.inFlight() > 0 || tick.failed() > 0) {
            silentMicros += tick.lengthMicros();
        }
        boolean sending = tick.phase() != Interval.Phase.DRAIN || !accounts.allSent();
        if (sending && silentMicros >= timeout.toNanos() / 1000) {
            throw failure(
                    "nothing was acknowledged for " + Durations.format(timeout) + " (acknowledgementTimeout)",
                    accounts);
        }
    }

    /** Throws if the broker's silence kept the run's last messages from being sent. */
    void checkEnd(Accounts accounts, long unsent, long quietMicros) {
        if ((unsent > 0 || !accounts.allSent()) && accounts.inFlight() > 0 && silentMicros >= quietMicros) {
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
