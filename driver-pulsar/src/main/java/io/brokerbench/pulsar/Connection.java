package io.brokerbench.pulsar;

import io.brokerbench.driver.Clock;
import io.brokerbench.driver.Topology;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.pulsar.client.admin.PulsarAdmin;
import org.apache.pulsar.client.api.PulsarClient;
import org.apache.pulsar.client.api.PulsarClientException;
import org.apache.pulsar.client.impl.PulsarClientImpl;

/** A worker's one Pulsar client, which its producers and consumers share, and its admin client. */
final class Connection implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration BASE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration TIMEOUT_PER_PARTITION = Duration.ofMillis(100);

    private final ClientSettings settings;
    private final Duration timeout;
    private final PulsarClient client;
    private PulsarAdmin admin;
    private String brokerVersion;

    private Connection(ClientSettings settings, Duration timeout) {
        this.settings = settings;
        this.timeout = timeout;
        try {
            client = settings.builder(timeout).build();
        } catch (PulsarClientException | RuntimeException e) {
            throw Answers.cannot("set up a client for " + settings.serviceUrl(), e);
        }
    }

    /** @param administers whether to check the admin API too, which other sessions seldom need */
    static Connection open(ClientSettings settings, Topology topology, boolean administers) {
        Connection connection = new Connection(
                settings, BASE_TIMEOUT.plus(TIMEOUT_PER_PARTITION.multipliedBy(topology.partitionsPerTopic())));
        try {
            Answers.await(
                    "connect to Pulsar at " + settings.serviceUrl(),
                    connection.handshake(Urls.hosts(settings.serviceUrl()).size()),
                    CONNECT_TIMEOUT);
            if (administers) {
                connection.admin();
            }
            return connection;
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    static PulsarAdmin openAdmin(String url, Security security, Duration timeout) {
        try {
            return security.secure(PulsarAdmin.builder())
                    .serviceHttpUrl(url)
                    .readTimeout((int) timeout.toSeconds(), TimeUnit.SECONDS)
                    .requestTimeout((int) timeout.toSeconds(), TimeUnit.SECONDS)
                    .build();
        } catch (PulsarClientException | RuntimeException e) {
            throw Answers.cannot("set up an admin client for " + url, e);
        }
    }

    PulsarClient client() {
        return client;
    }

    synchronized PulsarAdmin admin() {
        if (admin == null) {
            admin = openAdmin(settings.httpUrl(), settings.security(), timeout);
            FutureTask<String> version = new FutureTask<>(admin.brokers()::getVersion);
            Thread asker = Clock.SYSTEM.start("pulsar-version", version);
            try {
                brokerVersion =
                        Answers.await("reach Pulsar's admin API at " + settings.httpUrl(), version, CONNECT_TIMEOUT);
            } finally {
                asker.interrupt();
            }
        }
        return admin;
    }

    /** Known once {@link #admin} has returned. */
    synchronized String brokerVersion() {
        return brokerVersion;
    }

    /** Waits a little longer than the clients do, so that their reason is the one that is shown. */
    <T> T await(String action, CompletableFuture<T> answer) {
        return Answers.await(action, answer, timeout.plus(CONNECT_TIMEOUT));
    }

    /** The connections end at once. Nobody waits for the two quiet seconds after which Netty's threads follow. */
    @Override
    public synchronized void close() {
        if (admin != null) {
            Clock.SYSTEM.start("pulsar-admin-closer", admin::close);
        }
        Clock.SYSTEM.start("pulsar-closer", () -> {
            try {
                client.shutdown();
            } catch (PulsarClientException e) {
                // The client has logged it, and has stopped all that it could.
            }
        });
    }

    /**
     * Connects and authenticates, trying each host once. The public API would retry a refusal until
     * the operation times out, and hide its reason.
     */
    private CompletableFuture<Object> handshake(int hostsLeft) {
        if (settings.serviceUrl().startsWith("http")) {
            return client.getPartitionsForTopic("brokerbench-lookup", false)
                    .<Object>thenApply(partitions -> partitions)
                    .exceptionallyCompose(failure -> isAnswer(failure)
                            ? CompletableFuture.completedFuture(null)
                            : CompletableFuture.failedFuture(failure));
        }
        return ((PulsarClientImpl) client)
                .getConnectionToServiceUrl()
                .<Object>thenApply(connected -> connected)
                .exceptionallyCompose(
                        failure -> hostsLeft > 1 ? handshake(hostsLeft - 1) : CompletableFuture.failedFuture(failure));
    }

    /** A broker that says a topic is missing, or is not ours to see, has been reached. */
    private static boolean isAnswer(Throwable failure) {
        PulsarClientException cause = PulsarClientException.unwrap(failure);
        return cause instanceof PulsarClientException.NotFoundException
                || cause instanceof PulsarClientException.TopicDoesNotExistException
                || cause instanceof PulsarClientException.AuthorizationException;
    }
}
