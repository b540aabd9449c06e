package io.brokerbench.rabbitmq;

import com.rabbitmq.client.Address;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.MissedHeartbeatException;
import com.rabbitmq.client.impl.ForgivingExceptionHandler;
import com.rabbitmq.client.impl.FrameHandlerFactory;
import com.rabbitmq.client.impl.SocketFrameHandler;
import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Clock;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.rabbitmq.Tether.Loss;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;

/**
 * One connection, and the socket beneath it. The client's waits and writes ignore interrupts, and its
 * close needs a broker that reads. Cutting the socket ends them all, so that is how a link gives up.
 */
final class Link implements AutoCloseable {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration CALL_TIMEOUT = Duration.ofSeconds(60);
    private static final Duration CLOSE_TIMEOUT = Duration.ofSeconds(2);
    /** Keeps an answer in another protocol from being taken for the size of an enormous frame. */
    private static final int HANDSHAKE_FRAME_BYTES = 128 * 1024;

    private final Endpoint node;
    private final Socket socket;
    private final Connection connection;
    /** What ended the reading of the connection, if anything but the broker has. */
    private volatile Throwable breakage;

    /** Something to ask of the broker. */
    interface Request {
        void send() throws IOException, TimeoutException;
    }

    /**
     * @param socket not yet connected
     * @param heartbeats where heartbeats are written from
     */
    Link(Endpoint node, Socket socket, String name, ScheduledExecutorService heartbeats, SessionContext context) {
        this.node = node;
        this.socket = socket;
        this.connection = call("connect", CONNECT_TIMEOUT, () -> {
            ConnectionFactory factory = factoryOver(connect());
            factory.setHeartbeatExecutor(heartbeats);
            factory.setExceptionHandler(new FaultHandler(context));
            return factory.newConnection(
                    new ReaderThreadExecutor(), List.of(new Address(node.host(), node.port())), name);
        });
        connection.addBlockedListener(
                reason -> context.warn("RabbitMQ at " + node + " blocked publishing (" + reason + "), so the figures"
                        + " include the time that producers were held; give the broker more room or lower the load."),
                () -> {});
        if (node.heartbeatSeconds() != ConnectionFactory.DEFAULT_HEARTBEAT
                && node.heartbeatSeconds() != connection.getHeartbeat()) {
            context.warn("RabbitMQ at " + node + " uses a heartbeat of " + connection.getHeartbeat() + " s, not "
                    + node.heartbeatSeconds() + ": a client can only shorten it; set heartbeat on the broker too.");
        }
    }

    Endpoint node() {
        return node;
    }

    boolean isOpen() {
        return connection.isOpen();
    }

    /** Why a channel of this connection was lost. */
    Loss loss(String what, Throwable error) {
        String reason = Failures.reason(breakage instanceof MissedHeartbeatException ? breakage : error);
        return new Loss(failure(what, reason), Failures.isRefusal(error));
    }

    BrokerException failure(String what, String reason) {
        return new BrokerException("RabbitMQ at " + node + ": cannot " + what + ": " + reason);
    }

    String brokerVersion() {
        return Objects.toString(connection.getServerProperties().get("version"), BrokerFacts.UNKNOWN_VERSION);
    }

    Channel openChannel() {
        return call("open a channel", () -> connection
                .openChannel()
                .orElseThrow(() -> new IOException(
                        "it allows " + connection.getChannelMax() + " on a connection; lower channelsPerConnection")));
    }

    /** Waits for the broker's answer, but not past an interrupt or a time-out. */
    <T> T call(String what, Callable<T> request) {
        return call(what, CALL_TIMEOUT, request);
    }

    void run(String what, Request request) {
        run(what, CALL_TIMEOUT, request);
    }

    /** Closes one of its channels within a few seconds, if need be by cutting them all. */
    void close(Channel channel) {
        closeWith(channel::abort);
    }

    @Override
    public void close() {
        closeWith(connection::abort);
        cut();
    }

    void cut() {
        try {
            socket.close();
        } catch (IOException e) {
            // It is as closed as it can be.
        }
    }

    private void closeWith(Request close) {
        try {
            run("close", CLOSE_TIMEOUT, close);
        } catch (BrokerException e) {
            // A broker that is blocked or gone does not answer.
            cut();
        }
    }

    private void run(String what, Duration timeout, Request request) {
        call(what, timeout, () -> {
            request.send();
            return null;
        });
    }

    private <T> T call(String what, Duration timeout, Callable<T> request) {
        FutureTask<T> answer = new FutureTask<>(request);
        Clock.SYSTEM.start("rabbitmq-request", answer);
        try {
            return answer.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            if (connection == null) {
                cut();
            }
            throw failure(what, Failures.reason(e));
        } catch (TimeoutException e) {
            cut();
            throw failure(what, "no answer within " + timeout.toSeconds() + " s");
        } catch (InterruptedException e) {
            cut();
            Thread.currentThread().interrupt();
            throw failure(what, "interrupted");
        }
    }

    /** TLS follows the JVM's trust and key stores, and checks the host's name. */
    private Socket connect() throws IOException {
        socket.setTcpNoDelay(true);
        socket.connect(new InetSocketAddress(node.host(), node.port()));
        if (!node.tls()) {
            return socket;
        }
        SSLSocketFactory factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
        SSLSocket secured = (SSLSocket) factory.createSocket(socket, node.host(), node.port(), true);
        SSLParameters parameters = secured.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secured.setSSLParameters(parameters);
        secured.startHandshake();
        return secured;
    }

    private ConnectionFactory factoryOver(Socket connected) {
        ConnectionFactory factory = new ConnectionFactory() {
            @Override
            protected synchronized FrameHandlerFactory createFrameHandlerFactory() {
                return (address, name) -> new SocketFrameHandler(connected, null, HANDSHAKE_FRAME_BYTES);
            }
        };
        factory.setUsername(node.user());
        factory.setPassword(node.password());
        factory.setVirtualHost(node.virtualHost());
        factory.setRequestedHeartbeat(node.heartbeatSeconds());
        // Recovery starts the numbers of confirms and deliveries afresh, and would hide the outage.
        factory.setAutomaticRecoveryEnabled(false);
        factory.setMaxInboundMessageBodySize(Integer.MAX_VALUE);
        factory.setThreadFactory(Links.daemons("rabbitmq-connection"));
        return factory;
    }

    /** Ends the run for a fault in one of our callbacks, which the client would only log. */
    private final class FaultHandler extends ForgivingExceptionHandler {
        private final SessionContext context;

        FaultHandler(SessionContext context) {
            this.context = context;
        }

        @Override
        public void handleUnexpectedConnectionDriverException(Connection broken, Throwable cause) {
            // Its users hear of this through their channels, but not while one of them is stuck in a write.
            breakage = cause;
            cut();
        }

        @Override
        protected void log(String message, Throwable cause) {
            context.fail(cause);
        }
    }
}
