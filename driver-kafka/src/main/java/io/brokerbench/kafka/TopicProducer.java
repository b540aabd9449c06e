package io.brokerbench.kafka;

import io.brokerbench.driver.Message;
import io.brokerbench.driver.MessageKey;
import io.brokerbench.driver.Producer;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.TopicSpec;
import java.time.Duration;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;

/** One Kafka producer, publishing to one topic. */
final class TopicProducer implements Producer {
    private static final Duration METADATA_TIMEOUT = Duration.ofSeconds(30);

    private final KafkaProducer<byte[], byte[]> client;
    private final String topic;
    private final SessionContext context;
    private volatile ClientCloser closer;

    private TopicProducer(KafkaProducer<byte[], byte[]> client, String topic, SessionContext context) {
        this.client = client;
        this.topic = topic;
        this.context = context;
    }

    static TopicProducer open(KafkaSettings settings, String clientId, TopicSpec topic, SessionContext context) {
        TopicProducer producer = null;
        try {
            producer = new TopicProducer(
                    new KafkaProducer<>(settings.producerProperties(clientId)), topic.name(), context);
            producer.fetchMetadata();
            return producer;
        } catch (KafkaException e) {
            if (producer != null) {
                producer.close();
            }
            throw Failures.cannot("create a Kafka producer for " + topic.name(), e);
        }
    }

    @Override
    public void send(Message message) {
        Completion completion = Completion.of(message, context);
        MessageKey key = message.key();
        Integer partition = message.partition() == Message.ANY_PARTITION ? null : message.partition();
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(topic, partition, key == null ? null : key.bytes(), message.payload());
        long ticket = completion.begin();
        try {
            var unused = client.send(record, completion);
        } catch (RuntimeException e) {
            thrown(message, completion.withdraw(ticket), e);
        }
    }

    @Override
    public void close() {
        startClosing().await();
    }

    synchronized ClientCloser startClosing() {
        if (closer == null) {
            closer = ClientCloser.start(() -> {
                try {
                    client.close(Duration.ZERO);
                } catch (InterruptException e) {
                    // The closer gave up on the network thread, which is a daemon.
                }
            });
        }
        return closer;
    }

    /** The first send would otherwise wait for this. It is asked again because max.block.ms may be tiny. */
    private void fetchMetadata() {
        long deadlineNanos = System.nanoTime() + METADATA_TIMEOUT.toNanos();
        while (true) {
            try {
                client.partitionsFor(topic);
                return;
            } catch (TimeoutException e) {
                if (System.nanoTime() - deadlineNanos > 0) {
                    throw e;
                }
            }
        }
    }

    /** @param ours whether the message is still ours to complete, which the callback has otherwise done */
    private void thrown(Message message, boolean ours, RuntimeException failure) {
        boolean stopping = failure instanceof InterruptException || closer != null;
        if (ours) {
            message.attach(null);
            if (!stopping) {
                throw Failures.cannot("publish to " + topic, failure);
            }
            message.failed(failure);
        } else if (!stopping) {
            context.fail(Failures.cannot("publish to " + topic, failure));
        }
    }
}
