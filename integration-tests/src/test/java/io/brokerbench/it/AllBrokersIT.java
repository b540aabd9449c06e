package io.brokerbench.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The bundled brokers side by side. */
class AllBrokersIT {
    private static final List<String> KINDS = List.of("kafka", "pulsar", "rabbitmq", "rocketmq");

    @TempDir
    Path folder;

    @Test
    void oneCommandRunsEachInTurnLosesNothingAndPrintsOneTable() throws IOException {
        RabbitMqLocalIT.assumeInstalled();
        String files = KINDS.stream().map(kind -> kind + ".yaml").collect(Collectors.joining(","));
        String line = "--drivers " + files
                + " -o r.json --set warmupDuration=2s --set testDuration=3s workloads/1-topic-100-partitions.yaml";
        try (Launched run = Launched.benchmark(folder, line)) {
            run.exits(0).leavesNothing(List.of());
            for (String kind : KINDS) {
                JsonNode result = new ObjectMapper()
                        .readTree(folder.resolve("r-1-topic-100-partitions-" + kind + ".json")
                                .toFile());
                assertThat(result.at("/broker/kind").textValue()).isEqualTo(kind);
                assertThat(result.at("/broker/version").textValue()).matches("\\d+\\.\\d+\\.\\d+");
                assertThat(result.at("/broker/guarantees/replicas").intValue()).isEqualTo(1);
                assertThat(Results.count(result, "received"))
                        .as(kind)
                        .isPositive()
                        .isEqualTo(Results.count(result, "expected"));
                assertThat(run.out()).containsPattern("(?m)^\\d +1-topic-100-partitions +" + kind + " .* 0$");
            }
        }
    }

    @Test
    void eachHasProfilesThatValidateWithoutAWarningAndOpenWithAComment() throws IOException {
        List<String> files = KINDS.stream()
                .flatMap(kind ->
                        Stream.of("", "-throughput", "-latency", "-fsync").map(profile -> kind + profile + ".yaml"))
                .toList();
        Launched validate =
                Launched.benchmark(folder, "validate -d " + String.join(",", files) + " 1-topic-100-partitions.yaml");
        assertThat(validate.exits(0).err()).isEmpty();
        for (String file : files) {
            assertThat(Launched.HOME.resolve("drivers").resolve(file))
                    .content(UTF_8)
                    .startsWith("# ");
        }
    }
}
