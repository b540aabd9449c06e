package io.brokerbench.load;

import io.brokerbench.driver.Clock;
import io.brokerbench.metrics.LogCache;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/**
 * One sending thread's messages. Its capacity is what bounds messages and bytes in flight; it grows
 * to that only as needed. Only the thread that made it takes from it, and any thread gives back.
 */
final class MessagePool {
    private final Thread owner = Thread.currentThread();
    private final Clock clock;
    private final Outcomes outcomes;
    private final Supplier<byte[]> buffers;
    private final LogCache logs;
    private final int capacity;
    private final AtomicReference<PooledMessage> returned = new AtomicReference<>();
    private volatile boolean ownerWaits;
    private PooledMessage free;
    private int created;

    MessagePool(Clock clock, Outcomes outcomes, Supplier<byte[]> buffers, int capacity) {
        this.clock = clock;
        this.outcomes = outcomes;
        this.logs = outcomes.newLogCache();
        this.buffers = buffers;
        this.capacity = capacity;
    }

    /** A message, or null if all are in flight. */
    PooledMessage take() {
        PooledMessage message = free;
        if (message == null && returned.get() != null) {
            message = returned.getAndSet(null);
        }
        if (message != null) {
            free = message.next;
            return message;
        }
        if (created == capacity) {
            return null;
        }
        created++;
        return new PooledMessage(this, outcomes, logs, buffers.get());
    }

    /** Waits for a message to come back, at most until the deadline. May return early. */
    void awaitRelease(long deadlineNanos) {
        ownerWaits = true;
        if (returned.get() == null) {
            clock.parkUntil(deadlineNanos);
        }
        ownerWaits = false;
    }

    @SuppressWarnings("ReferenceEquality")
    void release(PooledMessage message) {
        if (Thread.currentThread() == owner) {
            message.next = free;
            free = message;
            return;
        }
        PooledMessage head;
        do {
            head = returned.get();
            message.next = head;
        } while (!returned.compareAndSet(head, message));
        if (head == null && ownerWaits) {
            clock.unpark(owner);
        }
    }
}
