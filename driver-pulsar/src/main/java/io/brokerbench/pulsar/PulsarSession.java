package io.brokerbench.pulsar;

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
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.apache.pulsar.common.policies.data.PersistencePolicies;

/** One worker's producers and consumers, and on the first worker the run's namespace and topics. */
final class PulsarSession implements Session {
    private final ConfiguredPulsar settings;
    private final SessionContext context;
    private final Connection connection;
    private final RunNamespace namespace;
    private final Topics topics;
    private final List<Supplier<CompletableFuture<Void>>> closers = new ArrayList<>();
    private double receiverQueueBytes;

    PulsarSession(ConfiguredPulsar settings, SessionContext context, Connection connection) {
        this.settings = settings;
        this.context = context;
        this.connection = connection;
        this.namespace = new RunNamespace(connection, settings.storage(), context.runId());
        this.topics = new Topics(connection, settings.storage(), context.runId());
    }

    @Override
    public Optional<Set<String>> listTopics() {
        return Optional.of(topics.list());
    }

    @Override
    public void createTopics(List<TopicSpec> specs) {
        namespace.ensure();
        topics.create(specs);
    }

    /** Deduplication covers a producer's retries and not a redelivery, so nothing is exactly once. */
    @Override
    public BrokerFacts describe() {
        Promise ordered = Promise.of(settings.consumer().ordered());
        if (!settings.storage().persistent()) {
            return new BrokerFacts(connection.brokerVersion(), new Guarantees(0, 0, Promise.NO, ordered, Promise.NO));
        }
        Optional<PersistencePolicies> quorums = namespace.persistence();
        return new BrokerFacts(
                connection.brokerVersion(),
                new Guarantees(
                        quorums.map(PersistencePolicies::getBookkeeperWriteQuorum)
                                .orElse(Guarantees.UNKNOWN_COUNT),
                        quorums.map(PersistencePolicies::getBookkeeperAckQuorum).orElse(Guarantees.UNKNOWN_COUNT),
                        Journals.fsync(settings.client().bookieHttpUrls(), context),
                        ordered,
                        Promise.NO));
    }

    @Override
    public Consumer createConsumer(ConsumerSpec spec, MessageListener listener) {
        Subscriber subscriber = new Subscriber(settings, connection.client(), context.runId(), spec, listener);
        closers.add(subscriber::startClosing);
        connection.await("subscribe as " + spec.subscription(), subscriber.subscribed());
        checkDirectMemory(spec);
        return subscriber;
    }

    @Override
    public Producer createProducer(ProducerSpec spec) {
        TopicProducer producer = new TopicProducer(
                settings,
                connection,
                settings.storage().topic(context.runId(), spec.topic()),
                spec.topic().partitions());
        closers.add(producer::startClosing);
        return producer;
    }

    @Override
    public void removeCreated() {
        topics.removeCreated();
        namespace.removeCreated();
    }

    @Override
    public void close() {
        Answers.awaitClose(Answers.all(closers.stream().map(Supplier::get).toList()));
        closers.clear();
        connection.close();
    }

    /** The client's memory limit does not bound what consumers hold. A JVM has as much direct memory as heap by default. */
    private void checkDirectMemory(ConsumerSpec spec) {
        double partitions =
                spec.topics().stream().mapToInt(TopicSpec::partitions).sum();
        double read = settings.consumer().ordered() ? partitions / spec.members() : partitions;
        receiverQueueBytes += read
                * settings.consumer().receiverQueueSize()
                * context.topology().messageSize();
        if (receiverQueueBytes > Runtime.getRuntime().maxMemory()) {
            context.warn("The receiver queues of a worker's consumers can hold more bytes than its heap, which is also"
                    + " its default limit of direct memory, and a backlog would fill them; lower"
                    + " consumer.receiverQueueSize, raise HEAP_OPTS or add workers.");
        }
    }
}
