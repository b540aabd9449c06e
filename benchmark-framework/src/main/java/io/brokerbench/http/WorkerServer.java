package io.brokerbench.http;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.brokerbench.protocol.Causes;
import io.brokerbench.protocol.Machine;
import io.brokerbench.protocol.RunSetup;
import io.brokerbench.protocol.Worker;
import io.brokerbench.protocol.WorkerException;
import io.brokerbench.workload.BadInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves a worker. Driver settings can load classes, so whoever may call it may run code here. */
public final class WorkerServer implements AutoCloseable {
    private static final int MAX_REQUEST_BYTES = 128 << 20;
    private static final int THREADS = 8;

    private final Worker worker;
    private final Gate gate;
    private final HttpServer server;
    private final ExecutorService executor;

    /**
     * Starts serving.
     *
     * @throws BadInputException if the address is not on loopback and there is no token
     */
    public WorkerServer(Worker worker, InetSocketAddress address, Optional<String> token) throws IOException {
        if (token.isEmpty() && !address.getAddress().isLoopbackAddress()) {
            throw new BadInputException("a worker that listens on " + address.getHostString()
                    + " needs a token, since its callers can run code on it; set BROKERBENCH_TOKEN to the same"
                    + " long random text here and on the coordinator");
        }
        // The JDK's server is configured only this way. Nagle's delay would blur the clock readings.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.setProperty("sun.net.httpserver.maxReqTime", "60");
        this.worker = worker;
        this.gate = new Gate(token);
        this.server = HttpServer.create(address, 0);
        this.executor = Executors.newFixedThreadPool(THREADS, task -> {
            Thread thread = new Thread(task, "brokerbench-http");
            thread.setDaemon(true);
            return thread;
        });
        server.setExecutor(executor);
        server.createContext("/", this::handle);
        server.start();
    }

    public int port() {
        return server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        executor.shutdownNow();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            int status = 200;
            Object reply;
            try {
                gate.admit(exchange.getRequestHeaders());
                reply = route(exchange);
            } catch (Rejection e) {
                status = e.status();
                reply = new Wire.Problem(e.getMessage());
            } catch (WorkerException e) {
                status = switch (e.kind()) {
                    case BUSY -> Wire.BUSY_STATUS;
                    case PREPARING -> Wire.PREPARING_STATUS;
                    default -> 409;
                };
                reply = new Wire.Problem(e.getMessage());
            } catch (RuntimeException | LinkageError e) {
                status = 500;
                reply = new Wire.Problem(Causes.describe(e));
            }
            byte[] body = Wire.JSON.writeValueAsBytes(reply);
            exchange.getResponseHeaders().set("Content-Type", Wire.JSON_TYPE);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private Object route(HttpExchange exchange) throws IOException {
        switch (exchange.getRequestURI().getPath()) {
            case Wire.INFO -> {
                return worker.info();
            }
            case Wire.CLOCK -> {
                return worker.nanoTime();
            }
            case Wire.POLL -> {
                Wire.Poll poll = read(exchange, Wire.Poll.class);
                return worker.poll(poll.runId(), poll.nextTick(), poll.clockOffset());
            }
            case Wire.BEGIN -> worker.begin(read(exchange, RunSetup.class));
            case Wire.SUBMIT -> {
                Wire.Submit submit = read(exchange, Wire.Submit.class);
                worker.submit(submit.runId(), submit.number(), submit.command());
            }
            case Wire.END -> worker.end(read(exchange, Wire.End.class).runId());
            default -> {
                return routeToMachine(exchange, worker.machine());
            }
        }
        return Map.of();
    }

    private static Object routeToMachine(HttpExchange exchange, Machine machine) throws IOException {
        return switch (exchange.getRequestURI().getPath()) {
            case Wire.DESCRIBE -> machine.describe();
            case Wire.EXAMINE -> machine.examine();
            case Wire.READ -> machine.read(read(exchange, Machine.Query.class));
            case Wire.PROFILE -> machine.profile(read(exchange, Machine.ProfileStep.class));
            case Wire.MEASURE_DISK -> new Wire.DiskSpeeds(machine.measureDisk(read(exchange, Integer.class)));
            case Wire.MEASURE_STREAM -> machine.measureStream(read(exchange, Machine.Peer.class));
            case Wire.RESET_BROKERS -> machine.resetBrokers(read(exchange, String.class));
            case Wire.START_BROKER -> machine.startBroker(read(exchange, Machine.BrokerStage.class));
            case Wire.OFFER_STREAM -> {
                var unused = read(exchange, Object.class);
                yield machine.offerStream();
            }
            default -> throw new Rejection(404, "no such route; this is a Brokerbench worker, see " + Wire.INFO);
        };
    }

    private static <T> T read(HttpExchange exchange, Class<T> type) throws IOException {
        if (!exchange.getRequestMethod().equals("POST")) {
            throw new Rejection(405, "this route takes POST");
        }
        String contentType = exchange.getRequestHeaders().getFirst("Content-Type");
        if (contentType == null || !contentType.startsWith(Wire.JSON_TYPE)) {
            throw new Rejection(415, "the body must be " + Wire.JSON_TYPE);
        }
        byte[] body = exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES + 1);
        if (body.length > MAX_REQUEST_BYTES) {
            throw new Rejection(413, "the request is larger than " + (MAX_REQUEST_BYTES >> 20) + " MiB");
        }
        T value;
        try {
            value = Wire.JSON.readValue(body, type);
        } catch (IOException e) {
            // The parser's message would quote the body, which can hold secrets.
            value = null;
        }
        if (value == null) {
            throw new Rejection(400, "the body is not a valid " + type.getSimpleName());
        }
        return value;
    }
}
