package io.brokerbench.driver;

import java.util.concurrent.locks.LockSupport;

/**
 * Monotonic time, and the threads that wait on it. Code that starts its threads and does all its
 * waiting here also runs in simulated time, where an hour passes in a moment and no test sleeps.
 */
public interface Clock {
    /** The machine's own monotonic clock. */
    Clock SYSTEM = System::nanoTime;

    /** Nanoseconds since an arbitrary origin. */
    long nanoTime();

    /** Waits until the deadline at most. It may return early, as {@link LockSupport#parkNanos} may. */
    default void parkUntil(long deadlineNanos) {
        LockSupport.parkNanos(deadlineNanos - nanoTime());
    }

    /** Ends the thread's current {@link #parkUntil}, or its next one. */
    default void unpark(Thread thread) {
        LockSupport.unpark(thread);
    }

    /** Keeps a core busy until the deadline, which is exact where parking is tens of microseconds late. */
    default void spinUntil(long deadlineNanos) {
        while (nanoTime() - deadlineNanos < 0) {
            Thread.onSpinWait();
        }
    }

    /** Waits until the deadline has passed or the thread is interrupted. The interrupt stays set. */
    default void sleepUntil(long deadlineNanos) {
        while (nanoTime() - deadlineNanos < 0 && !Thread.currentThread().isInterrupted()) {
            parkUntil(deadlineNanos);
        }
    }

    /** Starts a daemon thread, which inherits the caller's context class loader. */
    default Thread start(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
