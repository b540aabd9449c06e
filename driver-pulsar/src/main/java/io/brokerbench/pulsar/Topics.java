package io.brokerbench.pulsar;

import io.brokerbench.driver.TopicSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pulsar.client.admin.PulsarAdmin;

/** Creates, lists and removes topics. One partition means a topic that is not partitioned. */
final class Topics {
    /** Few enough that each request is answered well within its time-out. */
    private static final int REQUESTS_AT_ONCE = 16;

    private final Connection connection;
    private final StorageSettings storage;
    private final String runId;
    private final List<TopicSpec> created = new ArrayList<>();

    Topics(Connection connection, StorageSettings storage, String runId) {
        this.connection = connection;
        this.storage = storage;
        this.runId = runId;
    }

    /** The topic's partitions, each by the name under which it is a topic of its own. */
    static List<String> partitions(String topic, int count) {
        return count == 1
                ? List.of(topic)
                : IntStream.range(0, count)
                        .mapToObj(index -> topic + "-partition-" + index)
                        .toList();
    }

    void create(List<TopicSpec> topics) {
        inGroups("create the topics", topics, this::create);
    }

    void removeCreated() {
        List<TopicSpec> topics;
        synchronized (created) {
            topics = List.copyOf(created);
            created.clear();
        }
        inGroups("remove the topics", topics, this::remove);
    }

    /** The topics of every run with this namespace prefix. */
    Set<String> list() {
        PulsarAdmin admin = connection.admin();
        Set<String> names = new TreeSet<>();
        for (String namespace : listed(admin.namespaces().getNamespacesAsync(storage.tenant()))) {
            if (namespace.startsWith(storage.namespace(""))) {
                Stream.of(
                                admin.topics().getListAsync(namespace),
                                admin.topics().getPartitionedTopicListAsync(namespace))
                        .flatMap(request -> listed(request).stream())
                        .forEach(topic -> names.add(topic.replaceAll("^.*/|-partition-\\d+$", "")));
            }
        }
        return names;
    }

    private List<String> listed(CompletableFuture<List<String>> request) {
        return connection.await("list the topics", Answers.unless(Answers.NOT_FOUND, request, List::of));
    }

    /** A topic counts as created from the request on, because one that fails or times out may be half there. */
    private CompletableFuture<Void> create(TopicSpec topic) {
        synchronized (created) {
            created.add(topic);
        }
        var admin = connection.admin().topics();
        String name = storage.topic(runId, topic);
        return Answers.unless(
                Answers.CONFLICT,
                topic.partitions() == 1
                        ? admin.createNonPartitionedTopicAsync(name)
                        : admin.createPartitionedTopicAsync(name, topic.partitions()),
                () -> {
                    synchronized (created) {
                        created.remove(created.lastIndexOf(topic));
                    }
                    return null;
                });
    }

    /** By force, because the broker may not yet have noticed that a dead worker's clients are gone. */
    private CompletableFuture<Void> remove(TopicSpec topic) {
        var admin = connection.admin().topics();
        String name = storage.topic(runId, topic);
        return Answers.unless(
                Answers.NOT_FOUND,
                topic.partitions() == 1 ? admin.deleteAsync(name, true) : admin.deletePartitionedTopicAsync(name, true),
                () -> null);
    }

    private void inGroups(String action, List<TopicSpec> topics, Function<TopicSpec, CompletableFuture<Void>> request) {
        for (int first = 0; first < topics.size(); first += REQUESTS_AT_ONCE) {
            connection.await(
                    action + " in " + storage.namespace(runId),
                    Answers.all(topics.stream()
                            .skip(first)
                            .limit(REQUESTS_AT_ONCE)
                            .map(request)
                            .toList()));
        }
    }
}
