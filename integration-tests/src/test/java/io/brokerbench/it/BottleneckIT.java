package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each condition is caused for real, and the result must name it. */
@Tag("alone")
@Tag("conformance")
class BottleneckIT {
    @TempDir
    Path folder;

    private Launched onCore(String core, String script, String line) {
        List<String> arguments = new ArrayList<>(
                List.of("-c", core, Launched.HOME.resolve("bin").resolve(script).toString()));
        arguments.addAll(List.of(line.split(" ")));
        return new Launched(folder, Map.of(), Programs.find("taskset"), arguments);
    }

    @Test
    void aWorkerThatAnotherProcessStarvesIsTheLimit() throws Exception {
        List<String> cores = Programs.twoCores();
        try (Launched worker = onCore(cores.get(0), "benchmark-worker", "--port 0")) {
            String url = worker.awaitLine("^listening on (.*)$").group(1);
            try (Launched hog = new Launched(
                            folder,
                            Map.of(),
                            Programs.find("taskset"),
                            List.of("-c", cores.get(0), "sh", "-c", "echo on; while :; do :; done"));
                    Launched run = onCore(
                            cores.get(1),
                            "benchmark",
                            "-d sim.yaml 1-partition-latency.yaml --set producerRate=100000000 --set warmupDuration=0s --set testDuration=2s -w "
                                    + url)) {
                hog.awaitLine("^on$");
                JsonNode result = run.exits(0).result();

                assertThat(result.at("/summary/verdict").asText()).isEqualTo("saturated");
                assertThat(result.at("/run/sources/0/facts/cores").asDouble()).isEqualTo(1);
                assertThat(result.at("/summary/usage/worker-0/process.cpu/0").asDouble())
                        .isBetween(0.1, 0.9);
                assertThat(run.out())
                        .containsPattern("Bottleneck +Limited by the load generator: this machine was \\d+% busy")
                        .containsPattern("Other\\s+programs\\s+took\\s+the\\s+rest");
            }
        }
    }

    /** Kafka must compress every batch again, at gzip's dearest level, on one core. */
    @Test
    void aBrokerThatRunsOutOfCpuIsTheLimitAndItsProfileShowsWhy() throws Exception {
        List<String> cores = Programs.twoCores();
        try (Launched run = onCore(
                cores.get(0),
                "benchmark",
                "-d kafka.yaml 1-partition-latency.yaml -o r.json --jfr --set producerRate=max --set maxInFlight=500 --set messageSize=10000 --set subscriptionsPerTopic=0"
                        + " --set warmupDuration=6s --set testDuration=3s --set driver.topicConfig.compression.type=gzip --set driver.topicConfig.compression.gzip.level=9")) {
            run.awaitLine("^creating topics");
            for (ProcessHandle broker : run.children()) {
                assertThat(Programs.succeeds(
                                Programs.find("taskset"), "-apc", cores.get(1), Long.toString(broker.pid())))
                        .isTrue();
            }
            JsonNode result = run.exits(0).result();

            assertThat(result.at("/summary/diagnosis/limit").asText())
                    .as(run.out())
                    .isEqualTo("broker-cpu");
            assertThat(result.at("/summary/diagnosis/sentence").asText())
                    .startsWith("Limited by broker CPU")
                    .contains("kafka-1");
            assertThat(result.at("/summary/usage/kafka-1/jvm.allocatedBytes/0").asDouble())
                    .isGreaterThan(1e5);
            assertThat(
                            RecordingFile.readAllEvents(folder.resolve(run.awaitLine("^profile: (.*kafka-1.jfr)$")
                                            .group(1)))
                                    .stream()
                                    .filter(event -> event.getStackTrace() != null)
                                    .flatMap(event -> event.getStackTrace().getFrames().stream())
                                    .map(frame -> frame.getMethod().getType().getName())
                                    .distinct())
                    .contains("java.util.zip.Deflater");
            assertThat(folder.resolve(
                            run.awaitLine("^profile: (.*worker-0.jfr)$").group(1)))
                    .isNotEmptyFile();
            run.leavesNothing(List.of());
        }
        try (Launched verify = Launched.benchmark(folder, "verify r.json")) {
            verify.exits(0);
        }
    }

    @Test
    void aSlowLinkIsMeasuredAndIsTheLimit() throws Exception {
        List<String> namespaces =
                List.of("--user", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc");
        List<String> trial = new ArrayList<>(List.of(Programs.find("unshare")));
        trial.addAll(namespaces);
        trial.addAll(List.of(
                Programs.find("tc"),
                "qdisc",
                "add",
                "dev",
                "lo",
                "root",
                "tbf",
                "rate",
                "1mbit",
                "burst",
                "64k",
                "latency",
                "1ms"));
        Programs.require(Programs.succeeds(trial.toArray(String[]::new)), "a kernel with user namespaces and tbf");
        List<String> arguments = new ArrayList<>(namespaces);
        arguments.addAll(List.of(
                "sh",
                Launched.HOME
                        .resolve("integration-tests/src/test/resources/slow-link.sh")
                        .toString(),
                Launched.HOME.resolve("bin").toString()));

        try (Launched run = new Launched(folder, Map.of(), Programs.find("unshare"), arguments)) {
            JsonNode result = run.exits(0).result();

            assertThat(result.at("/run/sources/1/capacity/networkMBPerSec").asDouble())
                    .as(run.out())
                    .isBetween(4.0, 5.2);
            assertThat(result.at("/summary/diagnosis/limit").asText())
                    .as(run.out())
                    .isEqualTo("network");
            assertThat(result.at("/summary/diagnosis/sentence").asText()).startsWith("Limited by the network");
        }
    }
}
