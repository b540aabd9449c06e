package io.brokerbench.driver;

/** Publishes to one topic. */
public interface Producer extends AutoCloseable {
    /**
     * Hands a message to the client, without waiting for the broker's answer.
     *
     * <p>The driver then calls exactly one of {@link Message#acknowledged} and {@link
     * Message#failed}, once, from any thread, during this call or later. Throwing is for a fault
     * that ends the run; the message must then not be completed.
     *
     * <p>Calls on one producer never overlap. A call may block only under {@link
     * Traits#sendMayBlock}, and must then return when its thread is interrupted.
     */
    void send(Message message);

    /** Closes within a few seconds, without waiting for messages in flight. */
    @Override
    void close();
}
