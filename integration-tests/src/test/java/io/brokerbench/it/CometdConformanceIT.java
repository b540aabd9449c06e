package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On two nodes, so that deliveries also cross the relay. */
class CometdConformanceIT extends BundledDriverConformance {
    private static final Map<String, String> LONG_POLLING = Map.of("transport", "long-polling");

    CometdConformanceIT() {
        super("cometd");
    }

    @Override
    protected Map<String, String> keys() {
        return Map.of("local.nodes", "2", "local.brokerConfig.maxMessageSize", "1000000");
    }

    @Override
    protected List<Map<String, String>> variants() {
        return List.of(Map.of(), LONG_POLLING, Map.of("transport", "long-polling", "ackExtension", "true"));
    }

    @Override
    protected Refusal refusal() {
        return new Refusal(LONG_POLLING, 1_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cometd.yaml --local-workers 2", "cometd-long-polling.yaml"})
    void everyMemberOfTheBundledChatGetsEveryMessage(String driver, @TempDir Path folder) throws IOException {
        try (Launched run = benchmarkOnBroker(
                folder,
                "-d " + driver + " chat-rooms.yaml --set clients=200 --set warmupDuration=0s --set testDuration=1s")) {
            Results.assertAllArrived(run.exits(0).result(), 200 * 4);
        }
    }

    @ParameterizedTest
    @CsvSource({"--local-workers 2, or local.nodes", "--set driver.local.nodes=2, or add workers"})
    void theLimitOnOpenFilesIsNamedWithItsFix(String spread, String fix, @TempDir Path folder) {
        String line = "--nofile=500 " + Launched.HOME.resolve("bin/benchmark")
                + " -d cometd.yaml chat-rooms.yaml --set clients=600 " + spread;
        try (Launched run = new Launched(folder, Map.of(), Programs.find("prlimit"), List.of(line.split(" ")))) {
            assertThat(run.exits(1).out().replaceAll("\\s+", " ")).contains("ulimit -Hn, " + fix);
        }
    }
}
