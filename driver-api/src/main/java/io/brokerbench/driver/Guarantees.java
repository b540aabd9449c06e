package io.brokerbench.driver;

/**
 * What a driver's settings promise. Two results compare fairly only where these agree. What the
 * broker decides is read back from the broker, or stated as unknown: never guessed.
 *
 * @param replicas copies kept of each message, or {@link #UNKNOWN_COUNT}
 * @param acknowledgedBy the fewest copies that hold a message when it is acknowledged (0 when the
 *     client does not wait for the broker), or {@link #UNKNOWN_COUNT}
 * @param fsync whether a message is forced to disk before it is acknowledged
 * @param ordered whether a partition delivers each producer's messages in the order sent, also under this run's
 *     features; if so, one out of order fails the run
 * @param exactlyOnce whether a duplicate delivery is a fault; if so, one fails the run
 */
public record Guarantees(int replicas, int acknowledgedBy, Promise fsync, Promise ordered, Promise exactlyOnce) {
    public static final int UNKNOWN_COUNT = -1;

    /** The same, with no promise of order. */
    public Guarantees unordered() {
        return new Guarantees(replicas, acknowledgedBy, fsync, Promise.NO, exactlyOnce);
    }

    /** Whether something is promised. */
    public enum Promise {
        YES,
        NO,
        UNKNOWN;

        public static Promise of(boolean promised) {
            return promised ? YES : NO;
        }
    }
}
