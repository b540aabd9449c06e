package io.brokerbench.jms;

import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.TopicSpec;
import io.brokerbench.support.Unpartitioned;
import io.brokerbench.support.Waits;
import jakarta.jms.BytesMessage;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Topic;

/** One JMS session with a listener on each of its topics. The session acknowledges as each listener returns. */
final class Subscriber implements Consumer {
    private final Connection connection;
    private final int partition;
    private final MessageListener listener;
    private final SessionContext context;
    private final Runnable release;

    /** A session delivers one message at a time, so one buffer serves them all. */
    private byte[] buffer = new byte[0];

    Subscriber(
            Connection connection,
            ConfiguredJms settings,
            ConsumerSpec spec,
            MessageListener listener,
            SessionContext context,
            Runnable release)
            throws JMSException {
        this.connection = connection;
        this.partition = Unpartitioned.partitionOf(spec);
        this.listener = listener;
        this.context = context;
        this.release = release;
        // Once it has a listener, a session of a started connection belongs to the provider's thread.
        connection.stop();
        var session = connection.createSession(false, jakarta.jms.Session.AUTO_ACKNOWLEDGE);
        String selector = settings.selector().orElse(null);
        for (TopicSpec each : spec.topics()) {
            Topic topic = session.createTopic(settings.nameOf(each));
            MessageConsumer consumer = settings.jms2()
                    ? session.createSharedDurableConsumer(
                            topic, ConfiguredJms.nameOf(spec.subscription(), each), selector)
                    : session.createConsumer(topic, selector);
            consumer.setMessageListener(this::deliver);
        }
        connection.start();
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public void pause() {
        try {
            connection.stop();
        } catch (JMSException e) {
            throw Waits.failure("pause a consumer", e);
        }
    }

    @Override
    public void resume() {
        try {
            connection.start();
        } catch (JMSException e) {
            throw Waits.failure("resume a consumer", e);
        }
    }

    @Override
    public void close() {
        release.run();
    }

    private void deliver(jakarta.jms.Message message) {
        try {
            int length = 0;
            if (message instanceof BytesMessage bytes) {
                length = Math.toIntExact(bytes.getBodyLength());
                if (buffer.length < length) {
                    buffer = new byte[length];
                }
                bytes.readBytes(buffer, length);
            }
            listener.onMessage(partition, buffer, 0, length);
        } catch (JMSException e) {
            context.fail(Waits.failure("read a message", e));
        }
    }
}
