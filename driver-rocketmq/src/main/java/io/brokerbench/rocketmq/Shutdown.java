package io.brokerbench.rocketmq;

import io.brokerbench.driver.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Stops a client on a thread of its own. A client first takes leave of every broker in turn, and
 * waits seconds for each one that is frozen. Thread-safe.
 */
final class Shutdown {
    private static final Duration FAREWELL = Duration.ofSeconds(2);
    private static final Duration LIMIT = Duration.ofSeconds(4);
    private static final long POLL_MILLIS = 20;

    private final Runnable stop;
    private Thread thread;
    private long startNanos;

    Shutdown(Runnable stop) {
        this.stop = stop;
    }

    /** Does nothing the second time. */
    synchronized void begin() {
        if (thread == null) {
            startNanos = System.nanoTime();
            thread = Clock.SYSTEM.start("rocketmq-shutdown", stop);
        }
    }

    /** Begins, and waits. Each interrupt ends one of the client's waits, after which it carries on stopping. */
    synchronized void finish() {
        begin();
        try {
            TimeUnit.NANOSECONDS.timedJoin(thread, FAREWELL.toNanos() - (System.nanoTime() - startNanos));
            thread.interrupt();
            while (thread.isAlive() && System.nanoTime() - startNanos < LIMIT.toNanos()) {
                thread.join(POLL_MILLIS);
                thread.interrupt();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
