package io.brokerbench.rabbitmq;

import com.rabbitmq.client.impl.ClientVersion;
import io.brokerbench.driver.ConfiguredDriver;
import io.brokerbench.driver.Session;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.Topology;
import io.brokerbench.driver.Traits;
import io.brokerbench.driver.local.LocalBroker;
import java.util.List;
import java.util.Optional;

/** The RabbitMQ driver with its settings read. */
record ConfiguredRabbitMq(RabbitMqSettings settings) implements ConfiguredDriver {
    @Override
    public Traits traits() {
        return Traits.cautious().withKeepsPayload(false);
    }

    @Override
    public String clientVersion() {
        return ClientVersion.VERSION;
    }

    @Override
    public List<String> warnings(Topology topology) {
        if (topology.subscriptionsPerTopic() > 0 || settings.queues().isBounded()) {
            return List.of();
        }
        return List.of("With no subscription, each partition is a queue that nothing reads, so RabbitMQ keeps every"
                + " message and may block the producers when memory or disk runs short; to bound it, set"
                + " x-max-length-bytes in queueArguments.");
    }

    @Override
    public Optional<LocalBroker> localBroker() {
        return Optional.of(new LocalRabbitMq(settings));
    }

    @Override
    public Session connect(SessionContext context) {
        return RabbitMqSession.open(settings, context);
    }
}
