package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Runs against one {@code bin/benchmark broker kafka}. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KafkaIT {
    private Path folder;
    private Launched broker;
    private String address;
    private long brokerPid;

    @BeforeAll
    void startBroker(@TempDir Path temporary) {
        folder = temporary;
        broker = Launched.benchmark(folder, "broker kafka");
        Matcher ready = broker.awaitLine("^ready (\\S+) pid (\\d+)$");
        address = ready.group(1);
        brokerPid = Long.parseLong(ready.group(2));
    }

    @AfterAll
    void stoppingTheBrokerRemovesIt() {
        List<ProcessHandle> children = broker.children();
        broker.close();
        broker.exits(143).leavesNothing(children);
    }

    private Launched run(String settings) {
        return Launched.benchmark(
                folder,
                "-d kafka.yaml 1-topic-100-partitions.yaml --set driver.local=false --set driver.commonConfig.bootstrap.servers="
                        + address + " --set " + String.join(" --set ", settings.split(" ")));
    }

    private org.apache.kafka.clients.admin.Admin admin() {
        return org.apache.kafka.clients.admin.Admin.create(Map.of("bootstrap.servers", address));
    }

    @Test
    void keyedCompressedMessagesFanOutAndOnlyOurTopicsAreRemoved() throws Exception {
        try (var admin = admin()) {
            admin.createTopics(List.of(new org.apache.kafka.clients.admin.NewTopic("theirs", 1, (short) 1)))
                    .all()
                    .get();
            Launched run =
                    run("warmupDuration=1s testDuration=2s topics=2 partitionsPerTopic=1 subscriptionsPerTopic=2 consumerPerSubscription=3 keyDistributor=RANDOM_NANO payloadFile=payload/payload-1Kb.data driver.reset=true driver.producerConfig.compression.type=zstd driver.commonConfig.ssl.key.password=hunter2hunter2")
                            .exits(0);
            Results.assertAllArrived(run.result(), 8000);
            assertThat(run.result().get("warnings").toString()).contains("idle", "compresses unrealistically well");
            assertThat(run.result() + run.out() + run.err()).doesNotContain("hunter2");
            assertThat(admin.listTopics().names().get()).containsExactly("theirs");
        }
    }

    @Test
    void moreReplicasThanBrokersFailWithTheBrokersReason() {
        assertThat(run("driver.replicationFactor=3").exits(1).err())
                .contains("creating topics")
                .containsIgnoringCase("replication");
    }

    @Test
    void aMessageAboveTheBrokersLimitFailsBeforeTheLoad() {
        assertThat(run("partitionsPerTopic=4 driver.topicConfig.max.message.bytes=500")
                        .exits(1)
                        .err())
                .contains("probing")
                .containsIgnoringCase("larger")
                .doesNotContain("warm-up");
    }

    @Test
    void theBrokerListensOnLoopbackOnly() throws IOException {
        Path process = Path.of("/proc/" + brokerPid);
        assumeTrue(Files.isDirectory(process), "needs /proc");
        Set<String> sockets = new HashSet<>();
        for (File descriptor : process.resolve("fd").toFile().listFiles()) {
            try {
                sockets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
            } catch (NoSuchFileException closedMeanwhile) {
                // Not a listener, then.
            }
        }
        List<String> listeners = new ArrayList<>();
        for (Path table : List.of(process.resolve("net/tcp"), process.resolve("net/tcp6"))) {
            (Files.exists(table) ? Files.readAllLines(table) : List.<String>of())
                    .stream()
                            .map(line -> line.strip().split("\\s+"))
                            .filter(columns ->
                                    columns[3].equals("0A") && sockets.contains("socket:[" + columns[9] + "]"))
                            .forEach(columns -> listeners.add(columns[1]));
        }
        assertThat(listeners).isNotEmpty().allMatch(local -> local.matches("(0{16}FFFF0000)?0100007F:.*"));
    }
}
