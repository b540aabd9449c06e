package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kafka driver files through {@code validate}, which touches no broker. */
class KafkaFilesIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"upstream, 14", "confluent, 10"})
    void ombsFilesValidateUnchanged(String fork, int count) throws IOException {
        Path shared = Launched.HOME.resolve("../shared/omb/" + fork + "/drivers/kafka");
        assumeTrue(Files.isDirectory(shared), "needs OMB's files in ../shared/omb");
        Files.createSymbolicLink(folder.resolve("omb"), shared);
        List<String> files =
                Stream.of(shared.toFile().list()).map(name -> "omb/" + name).toList();
        assertThat(files).hasSize(count);

        Launched run = Launched.benchmark(folder, "validate -d " + String.join(",", files))
                .exits(0);
        assertThat(run.out() + run.err()).doesNotContain("no such property");
    }

    @Test
    void theBundledProfilesGetNoWarning() {
        Launched run = Launched.benchmark(
                        folder,
                        "validate -d kafka.yaml,kafka-throughput.yaml,kafka-latency.yaml,kafka-fsync.yaml 1-topic-100-partitions.yaml")
                .exits(0);
        assertThat(run.out() + run.err()).doesNotContainIgnoringCase("warning");
    }

    @ParameterizedTest
    @CsvSource({"3.0.2, classic, choose a clientVersion from 3.1.1", "3.9.1, consumer, needs a clientVersion of 4.0.0"})
    void aClientThatCannotDoTheJobIsRefused(String version, String protocol, String advice) {
        Launched run = Launched.benchmark(
                folder,
                "validate -d kafka.yaml --set driver.clientVersion=" + version
                        + " --set driver.consumerConfig.group.protocol=" + protocol);
        assertThat(run.exits(2).err()).contains(advice).doesNotContain("java.lang");
    }
}
