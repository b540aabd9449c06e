package io.brokerbench.http;

import com.sun.net.httpserver.HttpExchange;
import io.brokerbench.protocol.Machine;
import io.brokerbench.protocol.RunSetup;
import io.brokerbench.protocol.Worker;
import java.io.IOException;
import java.util.Map;

/** Turns a request that was admitted into a call on the worker. */
record Routes(Worker worker) {
    private static final int MAX_REQUEST_BYTES = 128 << 20;

    Object answer(HttpExchange exchange) throws IOException {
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
            case Wire.ACT_ON_BROKER -> {
                machine.actOnBroker(read(exchange, Machine.BrokerAct.class));
                yield Map.of();
            }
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
