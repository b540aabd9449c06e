package io.brokerbench.coordinator;

import io.brokerbench.driver.Clock;
import io.brokerbench.load.Probes;
import io.brokerbench.result.Interval;
import io.brokerbench.workload.Workload;
import java.time.Duration;
import java.util.BitSet;

/**
 * Decides when a run is over after its window, and which missing messages are lost.
 *
 * <p>It ends as soon as every send is answered and every acknowledged message has arrived. If some
 * are missing and deliveries pause or drag on, closing probes go out. A subscription that gets them from
 * every partition has passed all that was published. Where the broker keeps order that settles it;
 * elsewhere stragglers still get the whole {@code drainTimeout}.
 */
final class Drain {
    /** Acknowledgements that never end must not keep an overloaded run from ending. */
    private static final Duration LONGEST_ANSWERING = Duration.ofMinutes(5);

    /** A slow subscription must not keep the others from being judged, so probes do not wait longer for quiet. */
    private static final long PROBE_AFTER_MICROS = 1_000_000;

    private final Crew crew;
    private final Clock clock;
    private final Workload workload;
    private final Accounts accounts;
    private final Watchdog watchdog;
    private final boolean ordered;
    private final long timeoutMicros;
    private final long limitMicros;
    private long answeringMicros;
    private long elapsedMicros;
    private long quietMicros;
    private long settledMicros;
    private ProbeRound probes;
    private BitSet passed = new BitSet();
    private BitSet sighted = new BitSet();
    private long sightedNanos = Long.MIN_VALUE;

    /** @param overtime how long deliveries may go on, beyond {@code drainTimeout} */
    Drain(
            Crew crew,
            Clock clock,
            Workload workload,
            Accounts accounts,
            Watchdog watchdog,
            boolean ordered,
            Duration overtime) {
        this.crew = crew;
        this.clock = clock;
        this.workload = workload;
        this.accounts = accounts;
        this.watchdog = watchdog;
        this.ordered = ordered;
        this.timeoutMicros = workload.drainTimeout().toNanos() / 1000;
        this.limitMicros = timeoutMicros + overtime.toNanos() / 1000;
    }

    /**
     * Takes a tick that lies after the window, and returns whether the run is over.
     *
     * @param endNanos when the tick ended
     * @param catchingUp whether senders are still within their time to catch up
     */
    boolean isOverAfter(Interval tick, long endNanos, boolean catchingUp) {
        // Sends that are still being answered would count as failed if they were cut off, so that time is free.
        if (tick.acknowledged() > 0 && answeringMicros < LONGEST_ANSWERING.toNanos() / 1000) {
            answeringMicros += tick.lengthMicros();
        } else {
            elapsedMicros += tick.lengthMicros();
        }
        boolean active = tick.own() + tick.acknowledged() + tick.failed() > 0;
        quietMicros = active ? 0 : quietMicros + tick.lengthMicros();
        boolean answered =
                accounts.allAnswered() || (!catchingUp && accounts.allSent() && watchdog.onlyForgottenWait(accounts));
        if (answered && accounts.backlog() == 0) {
            // One more tick after any activity, for a duplicate of the last message.
            settledMicros += tick.lengthMicros();
            return !active || settledMicros > timeoutMicros;
        }
        if (!answered && catchingUp) {
            return false;
        }
        if (answered && (!active || elapsedMicros >= PROBE_AFTER_MICROS) && probes == null && workload.tracked()) {
            probes = new ProbeRound(crew, clock, workload.topology(), Probes.Round.CLOSING);
            // The probes get their chance even under a very short time-out.
            return false;
        }
        if (probes != null && endNanos > sightedNanos) {
            // Only a tick that ended after probes were seen is sure to hold all that came before them.
            passed = sighted;
            probes.advance();
            sighted = probes.reached();
            sightedNanos = clock.nanoTime();
        }
        boolean quiet = !active && quietMicros >= timeoutMicros && passed.equals(sighted);
        boolean allPassed =
                probes != null && passed.cardinality() == workload.topology().subscriptions();
        boolean over = quiet || (ordered && allPassed) || elapsedMicros >= limitMicros + PROBE_AFTER_MICROS;
        if (over && (ordered || quiet)) {
            accounts.finish(passed);
        }
        return over;
    }

    long timeoutMicros() {
        return timeoutMicros;
    }
}
