package io.brokerbench.load;

import io.brokerbench.driver.Clock;

/** A worker's clock, shown in the coordinator's time. */
public final class RunClock implements Clock {
    private final Clock local;
    private volatile ClockOffset offset;

    public RunClock(Clock local, ClockOffset offset) {
        this.local = local;
        this.offset = offset;
    }

    public void correct(ClockOffset corrected) {
        offset = corrected;
    }

    @Override
    public long nanoTime() {
        long now = local.nanoTime();
        return now + offset.at(now);
    }

    @Override
    public void parkUntil(long deadlineNanos) {
        local.parkUntil(deadlineNanos - offset.at(local.nanoTime()));
    }

    @Override
    public void spinUntil(long deadlineNanos) {
        local.spinUntil(deadlineNanos - offset.at(local.nanoTime()));
    }

    @Override
    public void unpark(Thread thread) {
        local.unpark(thread);
    }

    @Override
    public Thread start(String name, Runnable task) {
        return local.start(name, task);
    }
}
