package io.brokerbench.nats;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.Guarantees;
import io.brokerbench.driver.Guarantees.Promise;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.Producer;
import io.brokerbench.driver.ProducerSpec;
import io.brokerbench.driver.Session;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.TopicSpec;
import io.brokerbench.support.Gate;
import io.brokerbench.support.SharedConnections;
import io.brokerbench.support.Unpartitioned;
import io.brokerbench.support.Waits;
import io.nats.client.Connection;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.JetStreamOptions;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.StorageType;
import io.nats.client.api.StreamConfiguration;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One worker's use of JetStream. */
final class NatsSession implements Session {
    private static final int STREAM_NOT_FOUND = 10059;
    private static final int MIN_WAITING_PULLS = 512;

    /** A message that waits behind a paused or slow listener must not be delivered again. */
    private static final Duration PATIENT_ACK_WAIT = Duration.ofDays(365);

    private final ConfiguredNats settings;
    private final SessionContext context;
    private final Connections connections;
    private final Connection admin;
    private final SharedConnections<Connection> clients;
    private final List<String> created = new ArrayList<>();

    private interface Request<T> {
        T make(JetStreamManagement streams) throws IOException, JetStreamApiException;
    }

    NatsSession(ConfiguredNats settings, SessionContext context) {
        this.settings = settings;
        this.context = context;
        this.connections = new Connections(settings, context);
        this.admin = connections.open("brokerbench-" + context.runId());
        this.clients = new SharedConnections<>(connections::open, connections::close);
        if (!admin.getServerInfo().isJetStreamAvailable()) {
            close();
            throw new BrokerException(
                    "the NATS server at " + settings.address() + " has no JetStream; start it with --jetstream");
        }
    }

    @Override
    public Optional<Set<String>> listTopics() {
        return Optional.of(Set.copyOf(manage("list the streams", JetStreamManagement::getStreamNames)));
    }

    @Override
    public void createTopics(List<TopicSpec> topics) {
        Set<String> taken = listTopics().orElseThrow();
        for (TopicSpec topic : topics) {
            String name = topic.name();
            if (taken.contains(name)) {
                throw new BrokerException("the stream " + name + " exists already");
            }
            created.add(name);
            manage(
                    "create the stream " + name + " with replicationFactor " + settings.replicas(),
                    streams -> streams.addStream(StreamConfiguration.builder()
                            .name(name)
                            .subjects(name)
                            .storageType(settings.storage())
                            .replicas(settings.replicas())
                            .maxBytes(settings.maxBytes() == 0 ? -1 : settings.maxBytes())
                            .build()));
            for (String subscription : topic.subscriptions()) {
                manage(
                        "create the consumer " + subscription,
                        streams -> streams.addOrUpdateConsumer(
                                name,
                                ConsumerConfiguration.builder()
                                        .durable(subscription)
                                        .ackPolicy(AckPolicy.Explicit)
                                        .ackWait(Gate.isNeededIn(context) ? PATIENT_ACK_WAIT : Waits.ANSWER)
                                        .maxAckPending(settings.maxAckPending())
                                        .maxPullWaiting(Math.max(
                                                MIN_WAITING_PULLS,
                                                4L * context.topology().consumersPerSubscription()))
                                        .build()));
            }
        }
    }

    /** Whether a server forces each write to disk is in its own file, where no client can see it. */
    @Override
    public BrokerFacts describe() {
        StreamConfiguration stream = manage("describe a stream", streams -> streams.getStreamInfo(created.get(0)))
                .getConfiguration();
        return new BrokerFacts(
                admin.getServerInfo().getVersion(),
                new Guarantees(
                        stream.getReplicas(),
                        stream.getReplicas() / 2 + 1,
                        stream.getStorageType() == StorageType.Memory ? Promise.NO : Promise.UNKNOWN,
                        Unpartitioned.ordered(context.topology()),
                        Promise.NO));
    }

    @Override
    public Consumer createConsumer(ConsumerSpec spec, MessageListener listener) {
        return new Subscriber(clients, spec, settings.batchSize(), Gate.isNeededIn(context), listener);
    }

    @Override
    public Producer createProducer(ProducerSpec spec) {
        return new Publisher(clients, spec, settings.maxPendingAcks());
    }

    @Override
    public void removeCreated() {
        for (String name : created) {
            manage("remove the stream " + name, streams -> {
                try {
                    return streams.deleteStream(name);
                } catch (JetStreamApiException e) {
                    if (e.getApiErrorCode() != STREAM_NOT_FOUND) {
                        throw e;
                    }
                    return false;
                }
            });
        }
    }

    @Override
    public void close() {
        clients.close();
        connections.close(admin);
    }

    private <T> T manage(String what, Request<T> request) {
        return Waits.call(
                what,
                Waits.ANSWER,
                () -> request.make(admin.jetStreamManagement(
                        JetStreamOptions.builder().requestTimeout(Waits.ANSWER).build())));
    }
}
