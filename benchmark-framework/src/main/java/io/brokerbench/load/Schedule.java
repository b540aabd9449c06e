package io.brokerbench.load;

/**
 * Evenly spaced due times, fixed in advance for all producers together. Message {@code i} belongs
 * to producer {@code i} modulo their number, which splits any rate exactly over any workers.
 */
public final class Schedule {
    private final double periodNanos;

    public Schedule(double messagesPerSecond) {
        periodNanos = 1e9 / messagesPerSecond;
    }

    /** From the start. Each message is due in the middle of its period, so none sits on a boundary. */
    public long offsetNanos(long message) {
        return (long) (((double) message + 0.5) * periodNanos);
    }

    /** How many messages are due before so much time has passed. */
    public long dueWithin(long nanos) {
        return Math.max(0, (long) Math.ceil((double) nanos / periodNanos - 0.5));
    }
}
