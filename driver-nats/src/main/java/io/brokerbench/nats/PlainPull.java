package io.brokerbench.nats;

import io.nats.client.JetStreamSubscription;
import io.nats.client.Message;
import io.nats.client.MessageHandler;

/**
 * Asks for more messages as it hands them on, with no heartbeats. The client's own loop takes a handler that is held up
 * for a silent server, subscribes again and discards what it had received.
 */
final class PlainPull implements MessageHandler {
    private final MessageHandler handler;
    private final int batchSize;
    private volatile JetStreamSubscription subscription;
    private int handled;

    PlainPull(MessageHandler handler, int batchSize) {
        this.handler = handler;
        this.batchSize = batchSize;
    }

    void start(JetStreamSubscription bound) {
        subscription = bound;
        bound.pull(batchSize);
    }

    @Override
    public void onMessage(Message message) throws InterruptedException {
        handler.onMessage(message);
        if (++handled > batchSize / 4) {
            subscription.pull(handled);
            handled = 0;
        }
    }
}
