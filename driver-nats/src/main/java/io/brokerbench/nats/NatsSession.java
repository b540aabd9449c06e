package io.brokerbench.nats;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.Feature;
import io.brokerbench.driver.Guarantees;
import io.brokerbench.driver.Guarantees.Promise;
import io.brokerbench.driver.Leftover;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.Producer;
import io.brokerbench.driver.ProducerSpec;
import io.brokerbench.driver.Session;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.TopicSpec;
import io.brokerbench.support.Daemons;
import io.brokerbench.support.Gate;
import io.brokerbench.support.SharedConnections;
import io.brokerbench.support.Unpartitioned;
import io.brokerbench.support.Waits;
import io.nats.client.Connection;
import io.nats.client.JetStreamApiException;
import io.nats.client.JetStreamManagement;
import io.nats.client.JetStreamOptions;
import io.nats.client.api.AckPolicy;
import io.nats.client.api.ClusterInfo;
import io.nats.client.api.ConsumerConfiguration;
import io.nats.client.api.StorageType;
import io.nats.client.api.StreamConfiguration;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/** One worker's use of JetStream. */
final class NatsSession implements Session {
    private static final int STREAM_NOT_FOUND = 10059;
    private static final int MIN_WAITING_PULLS = 512;

    /** A message that waits behind a paused or slow listener must not be delivered again. */
    private static final Duration PATIENT_ACK_WAIT = Duration.ofDays(365);

    /** What a node took with it comes again only after this. */
    private static final Duration ACK_WAIT_UNDER_FAULTS = Duration.ofSeconds(2);

    /** NATS lists no publishers, so a stream is in use if it has a message this recent. */
    private static final Duration RECENT = Duration.ofMinutes(1);

    private final ConfiguredNats settings;
    private final SessionContext context;
    private final Connections connections;
    private final Connection admin;
    private final SharedConnections<Connection> clients;
    private final List<String> created = new ArrayList<>();
    private final ScheduledExecutorService renewals = new ScheduledThreadPoolExecutor(1, Daemons.named("nats-pull"));

    private interface Request<T> {
        T make(JetStreamManagement streams) throws IOException, JetStreamApiException;
    }

    NatsSession(ConfiguredNats settings, SessionContext context) {
        if (context.uses(Feature.BROKER_FAULTS) && Gate.isNeededIn(context)) {
            throw new BrokerException(
                    "NATS cannot have events together with a backlog or slow consumers: it would take"
                            + " a message that waits for one that a node has lost, and deliver it again; leave one of them out");
        }
        this.settings = settings;
        this.context = context;
        this.connections = new Connections(settings, context);
        this.admin = connections.open(Leftover.MARK + context.runId());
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
                                        .ackWait(ackWait())
                                        .maxAckPending(settings.maxAckPending())
                                        .maxPullWaiting(Math.max(
                                                MIN_WAITING_PULLS,
                                                16L * context.topology().consumersPerSubscription()))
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
                        // What is delivered again comes behind later messages.
                        connections.expectsFaults() ? Promise.NO : Unpartitioned.ordered(context.topology()),
                        Promise.NO));
    }

    /** Only an event asks for a leader that matters: a stream has no partitions to set side by side. */
    @Override
    public Map<String, List<String>> leaders(List<TopicSpec> topics) {
        Map<String, List<String>> leaders = new HashMap<>();
        if (connections.expectsFaults() && settings.servers().size() > 1) {
            for (TopicSpec topic : topics) {
                Optional.ofNullable(manage(
                                        "find the leader of " + topic.name(),
                                        Waits.SIGN_OF_LIFE,
                                        streams -> streams.getStreamInfo(topic.name()))
                                .getClusterInfo())
                        .map(ClusterInfo::getLeader)
                        .ifPresent(leader -> leaders.put(topic.name(), List.of(leader)));
            }
        }
        return leaders;
    }

    @Override
    public Consumer createConsumer(ConsumerSpec spec, MessageListener listener) {
        return new Subscriber(
                clients,
                spec,
                settings.batchSizeFor(
                        context.topology().messageSize(), spec.topics().size()),
                Gate.isNeededIn(context),
                connections.expectsFaults() ? Optional.of(renewals) : Optional.empty(),
                listener);
    }

    @Override
    public Producer createProducer(ProducerSpec spec) {
        return new Publisher(connections, clients, spec, settings.maxPendingAcks());
    }

    @Override
    public void removeCreated() {
        if (!created.isEmpty()) {
            // While it reconnects, the client queues a request for as long as that may take.
            Waits.call("reach NATS at " + settings.address(), Waits.SIGN_OF_LIFE, () -> {
                admin.flush(Waits.ANSWER);
                return true;
            });
            created.forEach(this::remove);
        }
    }

    /** A stream's consumers go with it. */
    @Override
    public List<Leftover> leftovers() {
        return listTopics().orElseThrow().stream()
                .filter(name -> name.startsWith(Leftover.MARK))
                .sorted()
                .flatMap(name -> onStream("describe the stream " + name, streams -> isInUse(streams, name))
                        .map(inUse -> new Leftover("stream", name, inUse, () -> remove(name)))
                        .stream())
                .toList();
    }

    @Override
    public void close() {
        renewals.shutdownNow();
        clients.close();
        connections.close(admin);
    }

    private Duration ackWait() {
        if (connections.expectsFaults()) {
            return ACK_WAIT_UNDER_FAULTS;
        }
        return Gate.isNeededIn(context) ? PATIENT_ACK_WAIT : Waits.ANSWER;
    }

    private static boolean isInUse(JetStreamManagement streams, String name) throws IOException, JetStreamApiException {
        ZonedDateTime written = streams.getStreamInfo(name).getStreamState().getLastTime();
        return (written != null && written.toInstant().isAfter(Instant.now().minus(RECENT)))
                || streams.getConsumers(name).stream().anyMatch(consumer -> consumer.getNumWaiting() > 0);
    }

    private void remove(String name) {
        var unused = onStream("remove the stream " + name, streams -> streams.deleteStream(name));
    }

    /** Empty if the stream is gone. */
    private <T> Optional<T> onStream(String what, Request<T> request) {
        return manage(what, streams -> {
            try {
                return Optional.of(request.make(streams));
            } catch (JetStreamApiException e) {
                if (e.getApiErrorCode() != STREAM_NOT_FOUND) {
                    throw e;
                }
                return Optional.empty();
            }
        });
    }

    private <T> T manage(String what, Request<T> request) {
        return manage(what, Waits.ANSWER, request);
    }

    private <T> T manage(String what, Duration timeout, Request<T> request) {
        return Waits.call(
                what,
                timeout,
                () -> request.make(admin.jetStreamManagement(
                        JetStreamOptions.builder().requestTimeout(Waits.ANSWER).build())));
    }
}
