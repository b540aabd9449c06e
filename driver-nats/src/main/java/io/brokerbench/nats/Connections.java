package io.brokerbench.nats;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.support.Gate;
import io.brokerbench.support.Waits;
import io.nats.client.Connection;
import io.nats.client.ConnectionListener;
import io.nats.client.ErrorListener;
import io.nats.client.JetStreamSubscription;
import io.nats.client.Nats;
import io.nats.client.Options;
import io.nats.client.support.Status;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Opens and closes connections to NATS, and hears what the client reports of them. A broken one ends the run, since
 * deliveries that were on their way may come again only after the run has counted them as lost.
 */
final class Connections implements ErrorListener {
    private final ConfiguredNats settings;
    private final SessionContext context;
    private final Set<Connection> open = ConcurrentHashMap.newKeySet();

    Connections(ConfiguredNats settings, SessionContext context) {
        this.settings = settings;
        this.context = context;
    }

    Connection open(String name) {
        Connection connection = Waits.call("connect to NATS at " + settings.address(), Waits.CONNECT, () -> {
            Options.Builder options = Options.builder()
                    .servers(settings.servers().stream().map(URI::toString).toArray(String[]::new))
                    .connectionName(name)
                    .connectionTimeout(
                            Waits.CONNECT.dividedBy(settings.servers().size() + 1L))
                    // The streams can still be removed over another node.
                    .maxReconnects(-1)
                    // The producers' windows bound the queue. A full one would throw.
                    .maxMessagesInOutgoingQueue(0)
                    .requestCleanupInterval(Waits.ANSWER)
                    .errorListener(this);
            settings.credentialsFile().ifPresent(file -> options.authHandler(Nats.credentials(file)));
            AtomicReference<Exception> refusal = new AtomicReference<>();
            if (settings.tls()) {
                // In other modes the socket learns only the address, or does not look the name up.
                options.sslContext(NameCheck.context(refusal::set))
                        .hostnameResolveMode(Options.HostnameResolveMode.HappyEyeballs);
            }
            try {
                return Nats.connect(options.build());
            } catch (IOException e) {
                throw Objects.requireNonNullElse(refusal.get(), e);
            }
        });
        open.add(connection);
        connection.addConnectionListener((changed, event) -> {
            if (event == ConnectionListener.Events.DISCONNECTED && open.remove(changed)) {
                context.fail(new BrokerException("a connection to NATS at " + settings.address() + " broke"));
            }
        });
        return connection;
    }

    void close(Connection connection) {
        open.remove(connection);
        Waits.close(connection::close);
    }

    @Override
    public void errorOccurred(Connection connection, String error) {
        context.warn("NATS reported an error: " + error);
    }

    @Override
    public void exceptionOccurred(Connection connection, Exception error) {
        if (open.contains(connection) && !(error instanceof InterruptedException)) {
            context.warn("A connection to NATS had trouble: " + Waits.reason(error));
        }
    }

    /** Nothing renews a plain pull that the server has ended, as it does when a leader changes. */
    @Override
    public void pullStatusWarning(Connection connection, JetStreamSubscription subscription, Status status) {
        if (Gate.isNeededIn(context)) {
            pullStatusError(connection, subscription, status);
        }
    }

    @Override
    public void pullStatusError(Connection connection, JetStreamSubscription subscription, Status status) {
        if (open.contains(connection)) {
            context.fail(new BrokerException("NATS ended a consumer's request for messages: " + status.getMessage()));
        }
    }
}
