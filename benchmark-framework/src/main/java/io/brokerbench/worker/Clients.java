package io.brokerbench.worker;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.BrokerFacts;
import io.brokerbench.driver.Consumer;
import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.ProducerSpec;
import io.brokerbench.driver.Session;
import io.brokerbench.driver.TopicSpec;
import io.brokerbench.driver.Topology;
import io.brokerbench.load.NumberedProducer;
import io.brokerbench.protocol.PartitionReport;
import io.brokerbench.protocol.RunSetup;
import io.brokerbench.workload.ExistingTopics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/** A worker's session with its topics, consumers and producers. Used by one thread. */
final class Clients {
    private static final int PARTITIONS_PER_BATCH = 500;
    private static final int CLOSING_THREADS = 32;
    private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(10);
    /** The coordinator's deadline ends these waits; this only has to be longer. */
    private static final Duration UNTIL_INTERRUPTED = Duration.ofDays(1);

    private final RunSetup setup;
    private final RunContext context;
    private final Session session;

    private final List<Consumer> consumers = new ArrayList<>();
    private final List<NumberedProducer> producers = new ArrayList<>();
    private RunTopics topics;

    Clients(RunSetup setup, RunContext context, Session session) {
        this.setup = setup;
        this.context = context;
        this.session = session;
    }

    /** Returns the number of partitions of each existing topic. */
    List<Integer> findTopics() {
        topics = new RunTopics(setup.load(), session, this::name);
        return topics.existingPartitions();
    }

    BrokerFacts createTopics(AtomicLong progress) {
        List<TopicSpec> all = topics.all();
        int batch = Math.max(1, PARTITIONS_PER_BATCH / context.topology().partitionsPerTopic());
        for (int first = 0; first < all.size(); first += batch) {
            checkInterrupt();
            int end = Math.min(first + batch, all.size());
            session.createTopics(all.subList(first, end));
            progress.set(end);
        }
        return session.describe();
    }

    /** Returns the session's contact. */
    String createConsumers(BiFunction<Integer, Integer, MessageListener> listeners, AtomicLong progress) {
        ExistingTopics existing = setup.load().existing();
        Topology topology = existing.consumingSide(context.topology());
        int members = topology.consumersPerSubscription();
        setup.placement().consumersOf(setup.workerIndex(), topology).forEach(index -> {
            checkInterrupt();
            int topicIndex = index / members / topology.subscriptionsPerTopic();
            int subscription = index / members % topology.subscriptionsPerTopic();
            TopicSpec topic = topics.consumed().get(topicIndex);
            var spec = new ConsumerSpec(
                    name("consumer-" + index),
                    topic.subscriptions().get(subscription),
                    List.of(topic),
                    index % members,
                    members,
                    existing.replayed());
            consumers.add(session.createConsumer(spec, listeners.apply(topicIndex, subscription)));
            progress.incrementAndGet();
        });
        return session.contact();
    }

    void createProducers(List<String> contacts, AtomicLong progress) {
        session.meet(contacts);
        Topology topology = context.topology();
        setup.placement().producersOf(setup.workerIndex(), topology).forEach(index -> {
            checkInterrupt();
            var spec = new ProducerSpec(
                    name("producer-" + index), index, topics.produced().get(index / topology.producersPerTopic()));
            producers.add(new NumberedProducer(
                    index, session.createProducer(spec), spec.topic().partitions()));
            progress.incrementAndGet();
        });
    }

    void awaitConsumers(AtomicLong progress) {
        for (Consumer consumer : consumers) {
            Waiting.until(context.clock(), UNTIL_INTERRUPTED, consumer::isReady);
            checkInterrupt();
            progress.incrementAndGet();
        }
    }

    void pauseConsumers() {
        consumers.forEach(Consumer::pause);
    }

    void resumeConsumers() {
        consumers.forEach(Consumer::resume);
    }

    /** The topics that were written to. Not knowing their brokers costs no measurement, so it is only a warning. */
    List<PartitionReport.Topic> describeProduced() {
        Map<String, List<String>> leaders = new HashMap<>();
        try {
            leaders.putAll(session.leaders(topics.produced()));
        } catch (BrokerException e) {
            context.warn("There are no figures by broker: " + context.describe(e));
        }
        return topics.produced().stream()
                .map(topic -> new PartitionReport.Topic(
                        topic.name(), topic.partitions(), leaders.getOrDefault(topic.name(), List.of())))
                .toList();
    }

    List<NumberedProducer> producers() {
        return producers;
    }

    /** Closes in parallel, because against a dead broker each client may take its few seconds. */
    void closeProducersAndConsumers(AtomicLong progress) {
        Queue<Runnable> closers = new ConcurrentLinkedQueue<>();
        producers.forEach(each -> closers.add(each.producer()::close));
        consumers.forEach(each -> closers.add(each::close));
        producers.clear();
        consumers.clear();
        int total = closers.size();
        AtomicLong closed = new AtomicLong();
        for (int i = 0; i < Math.min(total, CLOSING_THREADS); i++) {
            context.clock().start("brokerbench-closer-" + i, () -> {
                for (Runnable closer = closers.poll(); closer != null; closer = closers.poll()) {
                    try {
                        closer.run();
                    } catch (RuntimeException e) {
                        context.warn("A client did not close cleanly: " + context.describe(e));
                    }
                    progress.set(closed.incrementAndGet());
                }
            });
        }
        while (closed.get() < total) {
            long before = closed.get();
            if (!Waiting.until(context.clock(), CLOSING_PATIENCE, () -> closed.get() > before || before == total)) {
                context.warn((total - before) + " clients did not close; restart the worker before the next run.");
                return;
            }
        }
    }

    void disconnect() {
        try (session) {
            if (setup.workerIndex() == 0) {
                session.removeCreated();
            }
        }
    }

    private String name(String suffix) {
        return "brokerbench-" + setup.runId() + "-" + suffix;
    }

    private static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new BrokerException("broken off");
        }
    }
}
