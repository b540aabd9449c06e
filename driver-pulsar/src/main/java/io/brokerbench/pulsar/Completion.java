package io.brokerbench.pulsar;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Message;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.pulsar.client.api.MessageId;
import org.apache.pulsar.client.api.MessageIdAdv;
import org.apache.pulsar.client.impl.MessageImpl;
import org.apache.pulsar.client.impl.OpSendMsgStats;
import org.apache.pulsar.client.impl.SendCallback;

/**
 * The client's callback for one send. The client links those of a batch and calls only the first.
 *
 * <p>It is not reused with its pooled message: a send can be both failed by a close and confirmed by
 * the broker, and the later call must not complete that message's next send.
 */
final class Completion implements SendCallback {
    private final Message message;
    private final int partition;
    private final MessageImpl<?> droppable;
    private final Consumer<Throwable> onFailure;
    private Completion next;
    private boolean completed;

    /** @param droppable the client's message if its topic is non-persistent, and otherwise null */
    Completion(Message message, int partition, MessageImpl<?> droppable, Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        this.partition = partition;
        this.message = message;
        this.droppable = droppable;
    }

    @Override
    public synchronized void sendComplete(Throwable failure, OpSendMsgStats stats) {
        if (completed) {
            return;
        }
        completed = true;
        if (failure != null) {
            onFailure.accept(failure);
        }
        Throwable cause = failure == null && wasDropped()
                ? new BrokerException("the broker dropped the message: a connection had more in flight than its"
                        + " maxConcurrentNonPersistentMessagePerConnection")
                : failure;
        for (Completion each = this; each != null; each = each.next) {
            if (cause == null) {
                each.message.acknowledged(partition);
            } else {
                each.message.failed(cause);
            }
        }
    }

    @Override
    public void addCallback(MessageImpl<?> nextMessage, SendCallback callback) {
        next = (Completion) callback;
    }

    @Override
    public SendCallback getNextSendCallback() {
        return next;
    }

    /** Only the client's own callback asks for this. */
    @Override
    public MessageImpl<?> getNextMessage() {
        return null;
    }

    /** The client keeps it only for {@code flush}, which is never called. */
    @Override
    public CompletableFuture<MessageId> getFuture() {
        return null;
    }

    /** The client takes the receipt for a dropped batch as a success. */
    private boolean wasDropped() {
        return droppable != null && ((MessageIdAdv) droppable.getMessageId()).getEntryId() < 0;
    }
}
