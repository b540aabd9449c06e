package io.brokerbench.nats;

import io.brokerbench.driver.Message;
import io.brokerbench.driver.Producer;
import io.brokerbench.driver.ProducerSpec;
import io.brokerbench.support.SharedConnections;
import io.brokerbench.support.Waits;
import io.brokerbench.support.Window;
import io.nats.client.Connection;
import io.nats.client.JetStream;
import io.nats.client.JetStreamOptions;
import java.io.IOException;

/** Publishes to one stream, and completes each message when the stream has answered. */
final class Publisher implements Producer {
    private final SharedConnections<Connection> clients;
    private final ProducerSpec spec;
    private final JetStream jetStream;
    private final Window window;

    Publisher(SharedConnections<Connection> clients, ProducerSpec spec, int maxPendingAcks) {
        this.clients = clients;
        this.spec = spec;
        this.window = new Window(maxPendingAcks);
        try {
            jetStream = clients.acquire(spec.client())
                    .jetStream(JetStreamOptions.builder()
                            .requestTimeout(Waits.ANSWER)
                            .build());
        } catch (IOException e) {
            throw Waits.failure("use JetStream", e);
        }
    }

    /** The client gets a copy, because it may give up on a message that is still in its queue. */
    @Override
    public void send(Message message) {
        if (window.enter(message)) {
            try {
                var unused = jetStream
                        .publishAsync(spec.topic().name(), message.payload().clone())
                        .whenComplete((answer, error) -> window.leave(message, error));
            } catch (RuntimeException e) {
                window.leave(message, e);
            }
        }
    }

    @Override
    public void close() {
        clients.release(spec.client());
    }
}
