package io.brokerbench.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Clock;
import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.rabbitmq.Layout.Share;
import io.brokerbench.rabbitmq.Links.Lease;
import io.brokerbench.rabbitmq.RabbitMqSettings.Consuming;
import io.brokerbench.rabbitmq.RabbitMqSettings.QueueType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/**
 * One member of a subscription. It reads each queue on the node that declared it, which saves a hop
 * between nodes, and which a stream requires unless every node has a copy.
 */
final class Subscriber implements Consumer {
    private static final Duration ACKNOWLEDGEMENT_DELAY = Duration.ofMillis(100);

    private final RabbitMqSettings settings;
    private final Links links;
    private final MessageListener listener;
    private final SessionContext context;
    private final List<Lease> leases = new ArrayList<>();
    private final List<Future<?>> timers = new ArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();

    Subscriber(RabbitMqSettings settings, Links links, MessageListener listener, SessionContext context) {
        this.settings = settings;
        this.links = links;
        this.listener = listener;
        this.context = context;
    }

    /** Returns once the broker has registered it on every queue. */
    void start(List<Share> shares) {
        shares.stream()
                .collect(Collectors.groupingBy(share -> share.queue().node()))
                .forEach((node, own) -> consume(links.forConsumer(node), own));
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public void close() {
        if (abandon()) {
            // Side by side, because each takes its few seconds on a broker that is frozen.
            List<CompletableFuture<Void>> releases = leases.stream()
                    .map(lease -> CompletableFuture.runAsync(
                            () -> links.release(lease), task -> Clock.SYSTEM.start("rabbitmq-closer", task)))
                    .toList();
            releases.forEach(CompletableFuture::join);
        }
    }

    /** From now on the loss of a connection is no fault. Returns whether this was the first call. */
    boolean abandon() {
        timers.forEach(timer -> timer.cancel(false));
        return closed.compareAndSet(false, true);
    }

    private void consume(Lease lease, List<Share> shares) {
        leases.add(lease);
        Link link = lease.link();
        Channel channel = lease.channel();
        Consuming consuming = settings.consuming();
        Acknowledgements acknowledgements =
                new Acknowledgements(consuming.ackEvery(), tag -> channel.basicAck(tag, true));
        if (!consuming.autoAck()) {
            link.run("set the prefetch", () -> channel.basicQos(consuming.prefetch()));
            timers.add(links.repeat(ACKNOWLEDGEMENT_DELAY, acknowledgements::flush));
        }
        Map<String, Object> arguments =
                settings.queues().type() == QueueType.STREAM ? Map.of("x-stream-offset", "first") : Map.of();
        for (Share share : shares) {
            String queue = share.queue().name();
            if (share.queue().exclusive()) {
                Topics.declare(link, channel, share.queue(), settings.queues());
            }
            Reader reader = new Reader(lease, share, acknowledgements);
            link.run(
                    "consume from " + queue, () -> channel.basicConsume(queue, consuming.autoAck(), arguments, reader));
        }
        channel.addShutdownListener(signal -> fail(link, Failures.reason(signal)));
    }

    private void fail(Link link, String reason) {
        if (!closed.get()) {
            context.fail(new BrokerException("RabbitMQ at " + link.node() + ": cannot consume: " + reason));
        }
    }

    private final class Reader extends DefaultConsumer {
        private final boolean acknowledges = !settings.consuming().autoAck();
        private final Link link;
        private final Share share;
        private final Acknowledgements acknowledgements;

        Reader(Lease lease, Share share, Acknowledgements acknowledgements) {
            super(lease.channel());
            this.link = lease.link();
            this.share = share;
            this.acknowledgements = acknowledgements;
        }

        @Override
        public void handleDelivery(String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
            listener.onMessage(share.partition(), body, 0, body.length);
            if (acknowledges) {
                acknowledgements.delivered(envelope.getDeliveryTag());
            }
        }

        @Override
        public void handleCancel(String tag) {
            fail(link, "the queue " + share.queue().name() + " was deleted, or its node is gone");
        }
    }
}
