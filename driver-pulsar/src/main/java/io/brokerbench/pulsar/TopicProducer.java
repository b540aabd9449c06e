package io.brokerbench.pulsar;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Message;
import io.brokerbench.driver.MessageKey;
import io.brokerbench.driver.Producer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import org.apache.pulsar.client.api.BatcherBuilder;
import org.apache.pulsar.client.api.HashingScheme;
import org.apache.pulsar.client.api.MessageId;
import org.apache.pulsar.client.api.MessageIdAdv;
import org.apache.pulsar.client.api.MessageRouter;
import org.apache.pulsar.client.api.TopicMetadata;
import org.apache.pulsar.client.api.TypedMessageBuilder;
import org.apache.pulsar.client.impl.RoundRobinPartitionMessageRouterImpl;

/** Publishes to one topic through the worker's client. */
final class TopicProducer implements Producer {
    /** Messages without a key fill one partition's batches for this many batch delays, as by the client's default. */
    private static final long DELAYS_PER_PARTITION = 10;

    private final org.apache.pulsar.client.api.Producer<byte[]> producer;
    private final Router router;
    private final boolean persistent;

    TopicProducer(ConfiguredPulsar settings, Connection connection, String topic, int partitions) {
        ProducerSettings keys = settings.producer();
        persistent = settings.storage().persistent();
        router = new Router(new RoundRobinPartitionMessageRouterImpl(
                HashingScheme.JavaStringHash,
                ThreadLocalRandom.current().nextInt(partitions),
                keys.batching(),
                DELAYS_PER_PARTITION * keys.batchDelayMillis()));
        producer = connection.await(
                "create a producer on " + topic,
                keys.builder(connection.client())
                        .topic(topic)
                        .messageRouter(router)
                        .batcherBuilder(settings.batchesByKey() ? BatcherBuilder.KEY_BASED : BatcherBuilder.DEFAULT)
                        .createAsync());
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The completion takes both outcomes.
    public void send(Message message) {
        Completion completion;
        if (message.attachment() instanceof Completion kept) {
            completion = kept;
        } else {
            completion = new Completion(message, persistent);
            message.attach(completion);
        }
        TypedMessageBuilder<byte[]> builder = producer.newMessage().value(message.payload());
        MessageKey key = message.key();
        if (key != null) {
            builder.key(key.text());
        }
        router.partition = message.partition();
        builder.sendAsync().whenComplete(completion);
    }

    @Override
    public void close() {
        Answers.awaitClose(startClosing());
    }

    CompletableFuture<Void> startClosing() {
        return producer.closeAsync();
    }

    /** The callback for one pooled message, reused for each of its sends. */
    private record Completion(Message message, boolean persistent) implements BiConsumer<MessageId, Throwable> {
        @Override
        public void accept(MessageId id, Throwable failure) {
            if (failure != null) {
                message.failed(failure);
            } else if (!persistent && ((MessageIdAdv) id).getEntryId() < 0) {
                // The client reports this receipt as a success.
                message.failed(new BrokerException("the broker dropped the message: a connection had more in flight"
                        + " than its maxConcurrentNonPersistentMessagePerConnection"));
            } else {
                message.acknowledged();
            }
        }
    }

    /** The client's own routing, unless the message being sent names its partition. It runs inside {@link #send}. */
    private static final class Router implements MessageRouter {
        private static final long serialVersionUID = 1L;

        private final MessageRouter usual;
        private int partition;

        Router(MessageRouter usual) {
            this.usual = usual;
        }

        @Override
        public int choosePartition(org.apache.pulsar.client.api.Message<?> message, TopicMetadata topic) {
            return partition == Message.ANY_PARTITION ? usual.choosePartition(message, topic) : partition;
        }
    }
}
