package io.brokerbench.http;

import static io.brokerbench.http.Bodies.read;

import com.sun.net.httpserver.HttpExchange;
import io.brokerbench.protocol.Machine;
import io.brokerbench.protocol.RunSetup;
import io.brokerbench.protocol.Worker;
import java.io.IOException;
import java.util.Map;
import java.util.function.Supplier;

/** Turns a request that was admitted into a call on the worker. */
record Routes(Worker worker) {
    Object answer(HttpExchange exchange) throws IOException {
        switch (exchange.getRequestURI().getPath()) {
            case Wire.INFO -> {
                return get(exchange, worker::info);
            }
            case Wire.CLOCK -> {
                return get(exchange, worker::nanoTime);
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
            case Wire.DESCRIBE -> get(exchange, machine::describe);
            case Wire.EXAMINE -> get(exchange, machine::examine);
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

    private static <T> T get(HttpExchange exchange, Supplier<T> answer) {
        if (!exchange.getRequestMethod().equals("GET")) {
            throw new Rejection(405, "this route takes GET");
        }
        return answer.get();
    }
}
