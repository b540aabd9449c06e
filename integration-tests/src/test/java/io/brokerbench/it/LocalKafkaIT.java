package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that start their own Kafka. */
class LocalKafkaIT {
    private static final String SHORT =
            " --set warmupDuration=2s --set testDuration=4s workloads/1-topic-100-partitions.yaml";

    @TempDir
    Path folder;

    @Test
    void twoWorkerJvmsDeliverEverythingAndLeaveNothing() throws IOException {
        try (Launched run = Launched.benchmark(folder, "--drivers kafka.yaml --local-workers 2 -o r.json" + SHORT)) {
            run.awaitLine("^warm-up");
            List<ProcessHandle> children = run.children();
            assertThat(children).hasSizeGreaterThanOrEqualTo(3);
            run.exits(0).leavesNothing(children);
            Results.assertAllArrived(run.result(), 8000);
            assertThat(run.out()).contains("shared this machine");
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("r.json", "r.html", "processes");
        }
    }

    @Test
    void ombsThroughputFileRunsUnchangedOnThreeNodes() throws IOException {
        Path file = Launched.HOME.resolve("../shared/omb/upstream/drivers/kafka/kafka-throughput.yaml");
        assumeTrue(Files.exists(file), "needs OMB's driver files");
        Files.createSymbolicLink(folder.resolve("omb.yaml"), file);
        JsonNode result = Launched.benchmark(folder, "-d omb.yaml --local-broker --set producerRate=500" + SHORT)
                .exits(0)
                .result();
        Results.assertAllArrived(result, 2000);
        assertThat(result.at("/broker/localNodes").intValue()).isEqualTo(3);
        assertThat(result.at("/broker/guarantees/replicas").intValue()).isEqualTo(3);
    }
}
