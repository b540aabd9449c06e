package io.brokerbench.kafka;

import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.Producer;
import io.brokerbench.driver.ProducerSpec;
import io.brokerbench.driver.Session;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.TopicSpec;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/** One worker's admin client, producers and consumers. */
final class KafkaSession implements Session {
    private final KafkaSettings settings;
    private final SessionContext context;
    private final Cluster cluster;
    private final Topics topics;
    private final Groups groups;
    private final Producers producers;
    private final Queue<Supplier<ClientCloser>> clients = new ConcurrentLinkedQueue<>();
    private int clientCount;

    KafkaSession(KafkaSettings settings, SessionContext context, Cluster cluster) {
        this.settings = settings;
        this.context = context;
        this.cluster = cluster;
        this.topics = new Topics(cluster, settings);
        this.groups = new Groups(cluster, context);
        this.producers = new Producers(settings, context, () -> nextClientId("producer"), clients);
    }

    @Override
    public Optional<Set<String>> listTopics() {
        return Optional.of(topics.list());
    }

    @Override
    public void createTopics(List<TopicSpec> specs) {
        topics.create(specs);
    }

    @Override
    public BrokerFacts describe() {
        return new BrokerFacts(
                BrokerVersion.of(cluster),
                topics.created().stream()
                        .findFirst()
                        .map(topic -> Promises.readBack(settings, cluster, topic.name()))
                        .orElseGet(() -> Promises.withoutTopic(settings)));
    }

    @Override
    public Consumer createConsumer(ConsumerSpec spec, MessageListener listener) {
        GroupMember member = GroupMember.start(settings, nextClientId("consumer"), spec, listener, groups, context);
        clients.add(member::startClosing);
        return member;
    }

    @Override
    public Producer createProducer(ProducerSpec spec) {
        return producers.create(spec);
    }

    @Override
    public void removeCreated() {
        List<TopicSpec> created = topics.created();
        topics.removeCreated();
        groups.remove(created);
    }

    @Override
    public void close() {
        List<ClientCloser> closers = clients.stream().map(Supplier::get).toList();
        clients.clear();
        cluster.close();
        closers.forEach(ClientCloser::await);
    }

    private String nextClientId(String role) {
        return "brokerbench-" + role + "-" + context.runId() + "-" + context.workerIndex() + "-" + clientCount++;
    }
}
