package io.brokerbench.pulsar;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Message;
import io.brokerbench.driver.MessageKey;
import io.brokerbench.driver.Producer;
import io.brokerbench.driver.SessionContext;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.apache.pulsar.client.api.BatcherBuilder;
import org.apache.pulsar.client.api.PulsarClientException;
import org.apache.pulsar.client.api.Schema;
import org.apache.pulsar.client.impl.MessageImpl;
import org.apache.pulsar.client.impl.ProducerImpl;
import org.apache.pulsar.common.api.proto.MessageMetadata;

/**
 * Publishes to one topic, through a Pulsar producer for each partition.
 *
 * <p>It sends with a callback, as the broker's replicators do. Batching, flow control and retries
 * are those of the public {@code sendAsync}, which adds a builder and futures to each message.
 */
final class TopicProducer implements Producer {
    private final List<ProducerImpl<byte[]>> partitions;
    private final Router router;
    private final boolean persistent;
    private final String name;
    private final SessionContext context;
    private final Consumer<Throwable> onFailure = this::endRunIfLasting;
    private volatile boolean closing;

    /** The client copies it into each message. */
    private final MessageMetadata metadata = new MessageMetadata();

    TopicProducer(ConfiguredPulsar settings, Connection connection, Address topic, SessionContext context) {
        this.context = context;
        name = topic.name();
        persistent = topic.persistent();
        int count = topic.partitions().size();
        router = new Router(
                settings.producer(), count, ThreadLocalRandom.current().nextInt(count), System::currentTimeMillis);
        int perBatch = settings.producer()
                .messagesPerBatch(
                        context.topology().messageSize(),
                        connection.maxMessageBytes(topic.partitions().get(0)));
        var created = topic.partitions().stream()
                .map(partition -> settings.producer()
                        .builder(connection.client(), perBatch)
                        .topic(partition)
                        .batcherBuilder(settings.batchesByKey() ? BatcherBuilder.KEY_BASED : BatcherBuilder.DEFAULT)
                        .createAsync())
                .toList();
        connection.await("create a producer on " + topic.name(), Answers.all(created));
        partitions = created.stream()
                .map(producer -> (ProducerImpl<byte[]>) producer.join())
                .toList();
    }

    @Override
    public void send(Message message) {
        MessageKey key = message.key();
        int partition = message.partition() == Message.ANY_PARTITION ? router.next(key) : message.partition();
        ProducerImpl<byte[]> producer = partitions.get(partition);
        metadata.clear();
        if (key != null) {
            metadata.setPartitionKey(key.text()).setPartitionKeyB64Encoded(false);
        }
        MessageImpl<byte[]> outgoing =
                MessageImpl.create(metadata, ByteBuffer.wrap(message.payload()), Schema.BYTES, producer.getTopic());
        // The client releases the payload before it copies it into a batch. This wrapper of a heap array needs no
        // release.
        outgoing.getDataBuffer().retain();
        producer.sendAsync(outgoing, new Completion(message, partition, persistent ? null : outgoing, onFailure));
    }

    @Override
    public void close() {
        Answers.awaitClose(startClosing());
    }

    CompletableFuture<Void> startClosing() {
        closing = true;
        return Answers.all(partitions.stream().map(ProducerImpl::closeAsync).toList());
    }

    /** The client reconnects after anything else. After these it fails every later message too. */
    private void endRunIfLasting(Throwable failure) {
        if (closing) {
            return;
        }
        if (failure instanceof PulsarClientException.AlreadyClosedException) {
            context.fail(new BrokerException("cannot publish to " + name
                    + ": the client gave up its producer, as it does when the topic is gone"));
        } else if (failure instanceof PulsarClientException.TopicTerminatedException
                || failure instanceof PulsarClientException.ProducerFencedException) {
            context.fail(Answers.cannot("publish to " + name, failure));
        }
    }
}
