package io.brokerbench.rabbitmq;

import com.rabbitmq.client.AMQP;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.DefaultConsumer;
import com.rabbitmq.client.Envelope;
import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Clock;
import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.Feature;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.rabbitmq.Layout.Share;
import io.brokerbench.rabbitmq.Layout.Start;
import io.brokerbench.rabbitmq.Links.Lease;
import io.brokerbench.rabbitmq.RabbitMqSettings.Consuming;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/**
 * One member of a subscription. It reads each queue on the node that declared it, which saves a hop
 * between nodes, and which a stream requires unless every node has a copy.
 *
 * <p>The broker closes a channel that leaves a delivery unacknowledged for too long. So a member that is
 * paused, or whose listener is far behind, cancels its readers and acknowledges all that it holds.
 */
final class Subscriber implements Consumer {
    private static final Duration ACKNOWLEDGEMENT_DELAY = Duration.ofMillis(100);
    private static final String STREAM_OFFSET = "x-stream-offset";

    private final RabbitMqSettings settings;
    private final Links links;
    private final MessageListener listener;
    private final SessionContext context;
    /** Null unless the listener may wait. */
    private final Handover handover;

    private final List<Lease> leases = new ArrayList<>();
    private final List<Reader> readers = new ArrayList<>();
    private final List<Future<?>> timers = new ArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    /** Registers and cancels the readers, one change after another, on a thread that ends when idle. */
    private final Executor control = new ThreadPoolExecutor(
            0, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), Links.daemons("rabbitmq-consumer-control"));

    private volatile boolean paused;
    private volatile boolean overdue;
    private volatile boolean cancelled;

    Subscriber(RabbitMqSettings settings, Links links, MessageListener listener, SessionContext context) {
        this.settings = settings;
        this.links = links;
        this.listener = listener;
        this.context = context;
        this.handover = context.uses(Feature.SLOW_CONSUMERS) ? new Handover(context) : null;
    }

    /** Returns once the broker has registered it on every queue, unless it is to wait for {@link #resume}. */
    void start(List<Share> shares, boolean awaitsResume) {
        paused = awaitsResume;
        shares.stream()
                .collect(Collectors.groupingBy(share -> share.queue().node()))
                .forEach((node, own) -> prepare(links.forConsumer(node), own));
        if (!awaitsResume) {
            readers.forEach(Reader::register);
        }
        leases.forEach(
                lease -> lease.channel().addShutdownListener(signal -> fail(lease.link(), Failures.reason(signal))));
        if (handover != null) {
            timers.add(links.repeat(ACKNOWLEDGEMENT_DELAY, this::checkOverdue));
        }
    }

    @Override
    public boolean isReady() {
        return true;
    }

    @Override
    public void pause() {
        setPaused(true);
    }

    @Override
    public void resume() {
        setPaused(false);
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
        if (handover != null) {
            handover.close();
        }
        return closed.compareAndSet(false, true);
    }

    private void prepare(Lease lease, List<Share> shares) {
        leases.add(lease);
        Link link = lease.link();
        Channel channel = lease.channel();
        Consuming consuming = settings.consuming();
        Acknowledgements acknowledgements =
                new Acknowledgements(consuming.ackEvery(), tag -> channel.basicAck(tag, true));
        if (!consuming.autoAck()) {
            link.run("set the prefetch", () -> channel.basicQos(consuming.prefetch()));
            timers.add(links.repeat(ACKNOWLEDGEMENT_DELAY, () -> {
                if (cancelled) {
                    acknowledgements.flushHeld();
                } else {
                    acknowledgements.flush();
                }
            }));
        }
        for (Share share : shares) {
            if (share.queue().exclusive()) {
                Topics.declare(link, channel, share.queue(), settings.queues());
            }
            readers.add(new Reader(lease, share, acknowledgements));
        }
    }

    private void setPaused(boolean value) {
        paused = value;
        if (handover != null) {
            handover.setPaused(value);
        }
        adjust();
    }

    /** A member that is overdue stays so until its listener has caught up. */
    private void checkOverdue() {
        boolean now = handover.longestWait()
                .filter(wait -> overdue || wait.compareTo(settings.consuming().maxAckDelay()) > 0)
                .isPresent();
        if (now != overdue) {
            overdue = now;
            adjust();
        }
    }

    private void adjust() {
        control.execute(() -> {
            try {
                if (paused || overdue) {
                    readers.forEach(Reader::stop);
                    cancelled = true;
                } else {
                    cancelled = false;
                    readers.forEach(Reader::register);
                }
            } catch (BrokerException e) {
                if (!closed.get()) {
                    context.fail(e);
                }
            }
        });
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
        /** Null unless it reads a stream. */
        private final StreamPosition position;

        private final boolean keepsPosition;
        /** Null while it is not registered. */
        private String registration;

        Reader(Lease lease, Share share, Acknowledgements acknowledgements) {
            super(lease.channel());
            this.link = lease.link();
            this.share = share;
            this.acknowledgements = acknowledgements;
            this.position = share.start() == Start.QUEUE ? null : new StreamPosition(share.start());
            this.keepsPosition = position != null && (handover != null || context.uses(Feature.BACKLOG));
        }

        void register() {
            if (registration != null && position != null && !position.resume()) {
                cancel();
            }
            if (registration == null) {
                String queue = share.queue().name();
                Map<String, Object> arguments =
                        position == null ? Map.of() : Map.of(STREAM_OFFSET, position.register());
                registration = link.call("consume from " + queue, () -> getChannel()
                        .basicConsume(queue, !acknowledges, arguments, this));
            }
        }

        void stop() {
            if (registration != null && (position == null || position.pause())) {
                cancel();
            }
        }

        /** What was on its way is delivered before this returns. */
        private void cancel() {
            link.run("stop consuming from " + share.queue().name(), () -> getChannel()
                    .basicCancel(registration));
            registration = null;
        }

        @Override
        public void handleDelivery(String tag, Envelope envelope, AMQP.BasicProperties properties, byte[] body) {
            boolean wanted = !keepsPosition
                    || position.admit(((Number) properties.getHeaders().get(STREAM_OFFSET)).longValue());
            if (!wanted) {
                // It was scouting, and now has a place to come back to.
                adjust();
            }
            long number = envelope.getDeliveryTag();
            if (handover == null) {
                deliver(wanted, body, number);
            } else {
                acknowledgements.held(number);
                handover.add(() -> deliver(wanted, body, number));
            }
        }

        @Override
        public void handleCancel(String tag) {
            fail(link, "the queue " + share.queue().name() + " was deleted, or its node is gone");
        }

        private void deliver(boolean wanted, byte[] body, long number) {
            if (wanted) {
                listener.onMessage(share.partition(), body, 0, body.length);
            }
            if (acknowledges) {
                acknowledgements.delivered(number);
            }
        }
    }
}
