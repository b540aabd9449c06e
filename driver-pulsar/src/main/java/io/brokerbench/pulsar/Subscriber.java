package io.brokerbench.pulsar;

import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.TopicSpec;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.apache.pulsar.client.api.Consumer;
import org.apache.pulsar.client.api.ConsumerEventListener;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.Schema;
import org.apache.pulsar.client.api.SubscriptionInitialPosition;
import org.apache.pulsar.client.api.SubscriptionMode;
import org.apache.pulsar.client.api.SubscriptionType;

/**
 * One member of a subscription, as a Pulsar consumer for each partition. The client's consumer of a
 * whole topic would pass every message through one more queue and thread.
 */
final class Subscriber implements io.brokerbench.driver.Consumer {
    /** Twice the broker's default activeConsumerFailoverDelayTimeMillis. */
    private static final Duration ROLE_PATIENCE = Duration.ofSeconds(2);

    private final ConsumerSettings settings;
    private final MessageListener listener;
    private final boolean persistent;
    private final List<Partition> partitions = new ArrayList<>();
    private OptionalLong firstAskedNanos = OptionalLong.empty();

    /** Starts to subscribe; see {@link #subscribed}. */
    Subscriber(
            ConfiguredPulsar pulsar, PulsarClient client, String runId, ConsumerSpec spec, MessageListener listener) {
        this.settings = pulsar.consumer();
        this.listener = listener;
        this.persistent = pulsar.storage().persistent();
        // Only there does the broker say whose turn it is, and it holds deliveries back until it has.
        boolean awaitsRole = settings.type() == SubscriptionType.Failover && persistent;
        int turn = 0;
        for (TopicSpec topic : spec.topics()) {
            List<String> names = Topics.partitions(pulsar.storage().topic(runId, topic), topic.partitions());
            for (int index = 0; index < names.size(); index++, turn++) {
                if (settings.type() != SubscriptionType.Exclusive || turn % spec.members() == spec.member()) {
                    Partition partition = new Partition(
                            settings.ordered() ? index : io.brokerbench.driver.Message.ANY_PARTITION, !awaitsRole);
                    partition.subscribe(client, names.get(index), spec);
                    partitions.add(partition);
                }
            }
        }
    }

    CompletableFuture<Void> subscribed() {
        return Answers.all(
                partitions.stream().map(partition -> partition.consumer).toList());
    }

    /** Every member has subscribed by now, so a notice that never comes is waited for only as long as it could take. */
    @Override
    public boolean isReady() {
        if (firstAskedNanos.isEmpty()) {
            firstAskedNanos = OptionalLong.of(System.nanoTime());
        }
        return partitions.stream().allMatch(partition -> partition.knowsRole)
                || System.nanoTime() - firstAskedNanos.getAsLong() > ROLE_PATIENCE.toNanos();
    }

    @Override
    public void close() {
        Answers.awaitClose(startClosing());
    }

    CompletableFuture<Void> startClosing() {
        return Answers.all(partitions.stream()
                .map(partition -> partition.consumer.thenCompose(Consumer::closeAsync))
                .toList());
    }

    @SuppressWarnings("serial") // The client's listener types are Serializable, and it never serializes them.
    private final class Partition implements ConsumerEventListener {
        private final int index;
        private volatile boolean knowsRole;
        private CompletableFuture<Consumer<ByteBuffer>> consumer;

        Partition(int index, boolean knowsRole) {
            this.index = index;
            this.knowsRole = knowsRole;
        }

        void subscribe(PulsarClient client, String name, ConsumerSpec spec) {
            var builder = client.newConsumer(Schema.BYTEBUFFER)
                    .topic(name)
                    .subscriptionName(spec.subscription())
                    .subscriptionType(settings.type())
                    .subscriptionMode(persistent ? SubscriptionMode.Durable : SubscriptionMode.NonDurable)
                    .subscriptionInitialPosition(SubscriptionInitialPosition.Earliest)
                    // Failover deals out the partitions by the order of the names, which must agree on all of them.
                    .consumerName(spec.client())
                    .receiverQueueSize(settings.receiverQueueSize())
                    .poolMessages(true)
                    .messageListener(this::receive)
                    // Our listener never blocks, so it runs on the thread that empties the receiver queue.
                    .messageListenerExecutor((message, delivery) -> delivery.run());
            if (settings.type() == SubscriptionType.Failover) {
                builder.consumerEventListener(this);
            }
            consumer = builder.subscribeAsync();
        }

        @Override
        public void becameActive(Consumer<?> source, int partitionId) {
            knowsRole = true;
        }

        @Override
        public void becameInactive(Consumer<?> source, int partitionId) {
            knowsRole = true;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // A lost acknowledgement shows as a duplicate.
        private void receive(Consumer<ByteBuffer> source, Message<ByteBuffer> message) {
            try {
                listener.onMessage(index, message.getValue());
                if (settings.acknowledgement() == ConsumerSettings.Acknowledgement.CUMULATIVE) {
                    source.acknowledgeCumulativeAsync(message.getMessageId());
                } else {
                    source.acknowledgeAsync(message.getMessageId());
                }
            } finally {
                message.release();
            }
        }
    }
}
