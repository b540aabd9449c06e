package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Driver files that {@code --local-broker} starts a RocketMQ for. */
@Tag("conformance")
class RocketMqLocalIT {
    private static final String SHORT =
            " --set warmupDuration=1s --set testDuration=2s --set producerRate=200 1-topic-100-partitions.yaml";

    @TempDir
    Path folder;

    @Test
    @Tag("long")
    void theBrokersAreStartedToKeepWhatTheFileRequiresWhateverClusterItNames() throws IOException {
        JsonNode result = Launched.benchmark(
                        folder,
                        "-d rocketmq-fsync.yaml --local-broker --set driver.require.replicas=2"
                                + " --set driver.clusterName=production" + SHORT)
                .exits(0)
                .result();
        assertNothingLost(result);
        JsonNode kept = result.requiredAt("/broker/guarantees");
        assertThat(Stream.of("replicas", "acknowledgedBy", "fsync")
                        .map(name -> kept.required(name).asText().toLowerCase(Locale.ROOT)))
                .containsExactly("2", "2", "yes");
    }

    @Test
    void ombsFileRunsUnchanged() throws IOException {
        linkOmbFile("rocketmq");
        assertThat(Launched.benchmark(folder, "validate -d omb.yaml").exits(0).err())
                .doesNotContain("warning");
        assertNothingLost(Launched.benchmark(folder, "-d omb.yaml --local-broker" + SHORT)
                .exits(0)
                .result());
    }

    @Test
    void ombsFileForTheGrpcClientFindsNoDriver() throws IOException {
        linkOmbFile("rocketmq5");
        assertThat(Launched.benchmark(folder, "validate -d omb.yaml").exits(2).err())
                .contains("no driver for");
    }

    @Test
    void brokerSettingsThatTheBrokerWouldSkipAreRefused() {
        String line = "broker rocketmq --config flushDiskTyp=SYNC_FLUSH --config maxMessageSize=8m";
        try (Launched broker = Launched.benchmark(folder, line)) {
            assertThat(broker.exits(1).err())
                    .contains("no setting \"flushDiskTyp\"", "maxMessageSize must be of type int");
        }
    }

    private void linkOmbFile(String driver) throws IOException {
        Path file = Launched.HOME.resolve("../shared/omb/upstream/drivers/" + driver + "/rocketmq.yaml");
        assumeTrue(Files.exists(file), "needs OMB's files in ../shared/omb");
        Files.createSymbolicLink(folder.resolve("omb.yaml"), file);
    }

    /** Asynchronous sends may arrive in any order. */
    private static void assertNothingLost(JsonNode result) {
        assertThat(Results.verdict(result)).isIn("ok", "saturated");
        assertThat(Stream.of("expected", "received").map(name -> Results.count(result, name)))
                .containsOnly(400L);
    }
}
