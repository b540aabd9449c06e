package io.brokerbench.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The files of OMB and of Confluent's fork, where they lie: all through {@code validate}, and some on real brokers. */
class OmbFilesIT {
    private static final Path OMB = Launched.HOME.resolve("../shared/omb");

    /** The folders whose driver has another name here. */
    private static final Map<String, String> KINDS = Map.of("artemis", "jms", "mqtt5", "mqtt");

    private static final String UNSUPPORTED = "rocketmq5";

    @TempDir
    Path folder;

    @BeforeEach
    void needsTheFiles() {
        assumeTrue(Files.isDirectory(OMB), "needs OMB's files in ../shared/omb");
    }

    @Test
    void everyWorkloadAndEveryDriverFileOfASupportedSystemIsValid() throws IOException {
        List<Path> workloads = files("workloads");
        List<Path> drivers = files("drivers").stream()
                .filter(file -> !system(file).equals(UNSUPPORTED))
                .toList();
        assertThat(workloads).hasSize(144);
        assertThat(drivers).hasSize(42);

        Launched withKafka = validate(
                        drivers.stream()
                                .filter(file -> system(file).equals("kafka"))
                                .toList(),
                        workloads)
                .exits(0);
        assertThat(new ObjectMapper().readTree(withKafka.out()).get("workloads"))
                .hasSameSizeAs(workloads);

        Launched run = validate(drivers, List.of()).exits(0);
        JsonNode resolved = new ObjectMapper().readTree(run.out());
        assertThat(resolved.get("drivers").findValuesAsText("driver"))
                .isEqualTo(drivers.stream()
                        .map(file -> KINDS.getOrDefault(system(file), system(file)))
                        .toList());
        assertThat(run.err()).doesNotContain("no such property");
    }

    @ParameterizedTest
    @Tag("long")
    @CsvSource(textBlock = """
            upstream/drivers/kafka/kafka-compression-lz4.yaml, 1-topic-100-partitions-1kb-4p-4c-200k.yaml
            confluent/drivers/kafka/kafka-sync-all.yaml,       simple-workload.yaml
            upstream/drivers/pulsar/pulsar.yaml,               1-topic-16-partitions-1kb.yaml
            upstream/drivers/rabbitmq/rabbitmq.yaml,           1-topic-1-partition-100b.yaml
            upstream/drivers/rocketmq/rocketmq.yaml,           1-topic-6-partition-100b.yaml
            upstream/drivers/nats/nats.yaml,                   max-rate-10-topics-1-partition-1kb.yaml
            upstream/drivers/redis/redis.yaml,                 100-topics-1-partitions-1kb.yaml
            upstream/drivers/mqtt5/mqtt5.yaml,                 1-topic-1-partition-1kb.yaml
            upstream/drivers/artemis/artemis.yaml,             max-rate-1-topic-1-partition-1p-1c-64kb.yaml
            """)
    void aSpreadOfThemRunsShortened(String driver, String workload) throws IOException {
        String line =
                "--local-broker --set warmupDuration=3s --set testDuration=3s --set producerRate=200 -o r.json -d %s %s";

        JsonNode result = Launched.benchmark(
                        folder, line.formatted(OMB.resolve(driver), OMB.resolve("upstream/workloads/" + workload)))
                .exits(0)
                .result();

        Results.assertAllArrived(
                result,
                600
                        * result.requiredAt("/settings/workload/subscriptionsPerTopic")
                                .asLong());
    }

    @Test
    void aFileOfAnotherSystemFindsNoDriver() throws IOException {
        List<Path> drivers = files("drivers").stream()
                .filter(file -> system(file).equals(UNSUPPORTED))
                .toList();

        assertThat(validate(drivers, List.of()).exits(2).err().lines())
                .singleElement()
                .asString()
                .contains(
                        "rocketmq.yaml:", "no driver for \"", "RocketMQ5BenchmarkDriver", "the installed drivers are");
    }

    private Launched validate(List<Path> drivers, List<Path> workloads) {
        List<String> arguments = new ArrayList<>(List.of(
                "validate", "--json", "-d", drivers.stream().map(Path::toString).collect(joining(","))));
        workloads.forEach(file -> arguments.add(file.toString()));
        return new Launched(folder, Map.of(), "benchmark", arguments);
    }

    private static String system(Path driverFile) {
        return driverFile.getParent().getFileName().toString();
    }

    private static List<Path> files(String kind) throws IOException {
        List<Path> found = new ArrayList<>();
        for (String source : List.of("upstream", "confluent")) {
            try (Stream<Path> tree = Files.walk(OMB.resolve(source).resolve(kind))) {
                tree.filter(Files::isRegularFile).sorted().forEach(found::add);
            }
        }
        return found;
    }
}
