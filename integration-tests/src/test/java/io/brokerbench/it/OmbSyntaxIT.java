package io.brokerbench.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Small files of our own in OMB's syntax. {@link OmbFilesIT} has OMB's own, which a clone lacks. */
class OmbSyntaxIT {
    private static final Path FILES = Launched.HOME.resolve("integration-tests/src/test/resources/omb");

    @TempDir
    Path folder;

    @Test
    void eachDriverClassSelectsItsDriverWhichKeepsTheFilesValues() throws IOException {
        String files = Stream.of("artemis", "jms", "kafka", "mqtt5", "nats", "pulsar", "rabbitmq", "redis", "rocketmq")
                .map(name -> FILES.resolve("drivers/" + name + ".yaml").toString())
                .collect(joining(","));

        Launched run = benchmark("validate --json", "--drivers", files, workload("stock-payload"))
                .exits(0);

        JsonNode drivers = new ObjectMapper().readTree(run.out()).get("drivers");
        assertThat(drivers.findValuesAsText("driver"))
                .containsExactly("jms", "jms", "kafka", "mqtt", "nats", "pulsar", "rabbitmq", "redis", "rocketmq");
        assertThat(drivers.get(0).toString()).contains("tcp://127.0.0.1:61001");
        assertThat(drivers.get(1).toString()).contains("tcp://127.0.0.1:61002");
        assertThat(texts(
                        drivers,
                        "/2/replicationFactor",
                        "/2/topicConfig/min.insync.replicas",
                        "/2/producerConfig/linger.ms",
                        "/2/consumerConfig/enable.auto.commit"))
                .containsExactly("5", "4", "7", "false");
        assertThat(texts(
                        drivers,
                        "/3/consumer/receiveMaximum",
                        "/4/replicationFactor",
                        "/5/client/persistence/ensembleSize",
                        "/5/producer/batchingMaxBytes",
                        "/6/queueType",
                        "/7/redisPort",
                        "/8/backpressureConcurrency"))
                .containsExactly("40", "5", "4", "50000", "QUORUM", "6001", "300");
        assertThat(run.err()).doesNotContain("no such property");
    }

    @Test
    void aWorkloadsKeysKeepTheirMeaning() throws IOException {
        Launched run = benchmark(
                        "validate --json", workload("stock-payload"), workload("random-backlog"), workload("peak"))
                .exits(0);

        JsonNode workloads = new ObjectMapper().readTree(run.out()).get("workloads");
        assertThat(texts(workloads, "/0/name", "/0/keyDistributor", "/0/messageSize", "/0/testDuration"))
                .containsExactly("2 topics / 3 partitions", "KEY_ROUND_ROBIN", "1024", "3m");
        assertThat(texts(
                        workloads,
                        "/1/randomBytesRatio",
                        "/1/randomizedPayloadPoolSize",
                        "/1/consumerBacklogSizeGB",
                        "/1/warmupDuration"))
                .containsExactly("0.25", "50", "2", "4m");
        assertThat(texts(workloads, "/2/producerRate")).containsExactly("0");
    }

    @Test
    void aWorkloadRunsAndItsResultHasOmbsFields() throws IOException {
        JsonNode result = benchmark(
                        "-d sim.yaml --set warmupDuration=0s --set testDuration=1s", workload("stock-payload"))
                .exits(0)
                .result();

        // Each of 300 messages reaches two subscriptions.
        Results.assertAllArrived(result, 600);
        assertThat(texts(result, "/workload", "/messageSize", "/topics", "/partitions", "/producersPerTopic"))
                .containsExactly("2 topics / 3 partitions", "1024", "2", "3", "2");
        assertThat(List.of("publishRate", "consumeRate", "backlog", "publishLatency99pct", "endToEndLatency99pct"))
                .allMatch(name -> result.path(name).path(0).isNumber());
        assertThat(List.of("aggregatedPublishLatency99pct", "aggregatedEndToEndLatency99pct"))
                .allMatch(name -> result.path(name).isNumber());
    }

    /** The options are split at spaces, and the further arguments are not. */
    private Launched benchmark(String options, String... further) {
        List<String> arguments = new ArrayList<>(List.of(options.split(" ")));
        arguments.addAll(List.of(further));
        return new Launched(folder, Map.of(), "benchmark", arguments);
    }

    private static String workload(String name) {
        return FILES.resolve("workloads/" + name + ".yaml").toString();
    }

    private static List<String> texts(JsonNode tree, String... pointers) {
        return Stream.of(pointers).map(pointer -> tree.at(pointer).asText()).toList();
    }
}
