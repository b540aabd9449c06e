package io.brokerbench.tck;

/**
 * One call of a listener.
 *
 * @param message the number of the message with exactly these bytes, in the order sent, or {@link #ALTERED}
 * @param subscription the subscription's number within its topic
 */
public record Delivery(int message, int subscription, int member, int partition) {
    /** No message was sent with these bytes. */
    public static final int ALTERED = -1;
}
