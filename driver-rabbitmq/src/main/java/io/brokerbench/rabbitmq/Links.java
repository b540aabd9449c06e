package io.brokerbench.rabbitmq;

import com.rabbitmq.client.Channel;
import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.SessionContext;
import java.io.IOException;
import java.net.Socket;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * A session's connections. Publishers never share one with anything else, because the broker
 * throttles a publisher by not reading its connection, which would hold up acknowledgements too.
 */
final class Links implements AutoCloseable {
    private final RabbitMqSettings settings;
    private final SessionContext context;
    private final Map<Link, AtomicInteger> users = new ConcurrentHashMap<>();
    private final Map<Integer, Link> newestPublishing = new HashMap<>();
    private final Map<Integer, Link> newestConsuming = new HashMap<>();
    private final ScheduledThreadPoolExecutor timer = timer("rabbitmq-timer");
    /** Apart, because a heartbeat can wait behind a blocked send. */
    private final ScheduledThreadPoolExecutor publishersTimer = timer("rabbitmq-publisher-heartbeats");

    private int opened;

    /** A channel, and the connection that it is on. */
    record Lease(Link link, Channel channel) {}

    Links(RabbitMqSettings settings, SessionContext context) {
        this.settings = settings;
        this.context = context;
    }

    static ThreadFactory daemons(String name) {
        return task -> {
            Thread thread = new Thread(task, name);
            thread.setDaemon(true);
            return thread;
        };
    }

    /** A connection for the caller to close. */
    Link open(int node) {
        return open(node, new Socket(), "admin", timer);
    }

    /** The socket is a channel's, because only then does an interrupt end a write that is blocked. */
    Lease forPublisher(int node) {
        return lease(newestPublishing, node, () -> {
            try {
                return open(node, SocketChannel.open().socket(), "producer", publishersTimer);
            } catch (IOException e) {
                throw new BrokerException("cannot open a socket: " + e.getMessage(), e);
            }
        });
    }

    Lease forConsumer(int node) {
        return lease(newestConsuming, node, () -> open(node, new Socket(), "consumer", timer));
    }

    /** Closes the channel, and the connection with its last one. May be called from any thread. */
    void release(Lease lease) {
        AtomicInteger count = users.get(lease.link());
        if (count != null && count.decrementAndGet() > 0) {
            lease.link().close(lease.channel());
        } else {
            lease.link().close();
            users.remove(lease.link());
        }
    }

    Future<?> repeat(Duration period, Runnable task) {
        return timer.scheduleWithFixedDelay(task, period.toNanos(), period.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** Cuts the connections that are still open. */
    @Override
    public void close() {
        users.keySet().forEach(Link::cut);
        users.clear();
        timer.shutdownNow();
        publishersTimer.shutdownNow();
    }

    private Lease lease(Map<Integer, Link> newest, int node, Supplier<Link> opener) {
        Link link = newest.get(node);
        if (link == null || !join(link)) {
            link = opener.get();
            newest.put(node, link);
            users.put(link, new AtomicInteger(1));
        }
        return new Lease(link, link.openChannel());
    }

    private boolean join(Link link) {
        AtomicInteger count = users.get(link);
        IntPredicate hasRoom = channels -> channels > 0 && channels < settings.channelsPerConnection();
        return count != null
                && link.isOpen()
                && hasRoom.test(count.getAndUpdate(channels -> hasRoom.test(channels) ? channels + 1 : channels));
    }

    private Link open(int node, Socket socket, String role, ScheduledExecutorService heartbeats) {
        String name = "brokerbench-" + role + "-" + context.runId() + "-" + context.workerIndex() + "-" + opened++;
        return new Link(settings.nodes().get(node), socket, name, heartbeats, context);
    }

    private static ScheduledThreadPoolExecutor timer(String name) {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, daemons(name));
        timer.setRemoveOnCancelPolicy(true);
        return timer;
    }
}
