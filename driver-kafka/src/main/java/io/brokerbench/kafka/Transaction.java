package io.brokerbench.kafka;

import io.brokerbench.driver.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.RecordMetadata;

/** The messages of one transaction, which share its outcome. It is the client's callback for them all. */
final class Transaction implements Callback {
    private final List<Message> messages = new ArrayList<>();
    private final AtomicReference<Exception> failure = new AtomicReference<>();
    private final int capacity;
    private final long deadlineNanos;

    Transaction(TransactionLimits limits, long nowNanos) {
        this.capacity = limits.messages();
        this.deadlineNanos = nowNanos + limits.maxWait().toNanos();
    }

    void add(Message message) {
        messages.add(message);
    }

    boolean isFull() {
        return messages.size() >= capacity;
    }

    /** How much longer it takes messages. Not positive once it is full or has failed. */
    long nanosLeft(long nowNanos) {
        return isFull() || hasFailed() ? 0 : deadlineNanos - nowNanos;
    }

    /** Dooms the transaction. The first cause is kept, since the later ones follow from it. */
    void fail(Exception cause) {
        failure.compareAndSet(null, cause);
    }

    boolean hasFailed() {
        return failure.get() != null;
    }

    Exception failure() {
        return failure.get();
    }

    /** A record that the broker took is not yet committed, so only a failure counts. */
    @Override
    public void onCompletion(RecordMetadata metadata, Exception cause) {
        if (cause != null) {
            fail(cause);
        }
    }

    /** Gives every message the outcome. Call it once, after the commit or the abort. */
    void complete() {
        Exception cause = failure.get();
        for (Message message : messages) {
            if (cause == null) {
                message.acknowledged();
            } else {
                message.failed(cause);
            }
        }
    }
}
