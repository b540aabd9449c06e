package io.brokerbench.jms;

import io.brokerbench.driver.Message;
import io.brokerbench.driver.Producer;
import io.brokerbench.driver.TopicSpec;
import jakarta.jms.BytesMessage;
import jakarta.jms.CompletionListener;
import jakarta.jms.Connection;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.MessageProducer;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** Publishes to one topic: asynchronously under JMS 2, and otherwise one message, or one transaction, at a time. */
final class Publisher implements Producer {
    private final ConfiguredJms settings;
    private final jakarta.jms.Session session;
    private final MessageProducer producer;
    private final Runnable release;

    Publisher(Connection connection, ConfiguredJms settings, TopicSpec topic, Runnable release) throws JMSException {
        this.settings = settings;
        this.release = release;
        session = connection.createSession(
                settings.transacted(),
                settings.transacted() ? jakarta.jms.Session.SESSION_TRANSACTED : jakarta.jms.Session.AUTO_ACKNOWLEDGE);
        producer = session.createProducer(session.createTopic(settings.nameOf(topic)));
        producer.setDeliveryMode(settings.persistent() ? DeliveryMode.PERSISTENT : DeliveryMode.NON_PERSISTENT);
    }

    @Override
    public void send(Message message) {
        Completion completion = new Completion(new AtomicReference<>(message));
        try {
            BytesMessage bytes = session.createBytesMessage();
            bytes.writeBytes(message.payload());
            for (Map.Entry<String, String> property : settings.properties().entrySet()) {
                bytes.setStringProperty(property.getKey(), property.getValue());
            }
            if (settings.jms2() && !settings.transacted()) {
                producer.send(bytes, completion);
                return;
            }
            producer.send(bytes);
            if (settings.transacted()) {
                session.commit();
            }
            completion.onCompletion(bytes);
        } catch (JMSException | RuntimeException e) {
            completion.onException(null, e);
        }
    }

    @Override
    public void close() {
        release.run();
    }

    /** A provider can throw from a send and call back as well. The first word counts. */
    private record Completion(AtomicReference<Message> open) implements CompletionListener {
        @Override
        public void onCompletion(jakarta.jms.Message sent) {
            Message message = open.getAndSet(null);
            if (message != null) {
                message.acknowledged();
            }
        }

        @Override
        public void onException(jakarta.jms.Message sent, Exception error) {
            Message message = open.getAndSet(null);
            if (message != null) {
                message.failed(error);
            }
        }
    }
}
