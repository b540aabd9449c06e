package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.brokerbench.driver.Basic;
import io.brokerbench.driver.Feature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On two nodes, so that deliveries also cross the relay. */
@Tag("varied")
class CometdConformanceIT extends BundledDriverConformance {
    private static final Map<String, String> LONG_POLLING = Map.of("transport", "long-polling");

    CometdConformanceIT() {
        super("cometd", Set.of(), Set.of(Basic.SUBSCRIPTIONS));
    }

    @Override
    protected Map<String, String> keys() {
        return Map.of("local.nodes", "2", "local.brokerConfig.maxMessageSize", "1000000");
    }

    @Override
    protected List<Map<String, String>> variants() {
        return firstUnlessLong(Map.of(), LONG_POLLING, Map.of("transport", "long-polling", "ackExtension", "true"));
    }

    @Override
    protected boolean leavesAnything(Map<String, String> variant) {
        return false;
    }

    @Override
    protected Refusal refusal() {
        return new Refusal(LONG_POLLING, 1_000_000);
    }

    @Test
    void eventsOnSeveralNodesAreRefused() {
        assertThat(broker().driver(Map.of()).driver().objectionTo(Feature.BROKER_FAULTS, ONE_OF_EACH))
                .hasValueSatisfying(reason -> assertThat(reason).contains("local.nodes"));
    }

    /** The consumer hears nothing for longer than the minute after which the client would close its WebSocket. */
    @Test
    @Tag("long")
    void aQuietClientOutlastsALongTimeoutOfTheServer(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("quiet.yaml"), """
            name: quiet
            topics: 1
            partitionsPerTopic: 1
            messageSize: 100
            producerRate: 0.0075
            warmupDuration: 0s
            testDuration: 70s
            """);
        try (Launched run = Launched.benchmark(
                folder, "-d cometd.yaml quiet.yaml --set driver.local.brokerConfig.timeout=120000")) {
            JsonNode result = run.exits(0).result();
            Results.assertAllArrived(result, 1);
            assertThat(result.at("/warnings").toString()).doesNotContain("broke.");
        }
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
                + " -d cometd.yaml chat-rooms.yaml --set clients=600 --set warmupDuration=0s " + spread;
        try (Launched run = new Launched(folder, Map.of(), Programs.find("prlimit"), List.of(line.split(" ")))) {
            assertThat(run.exits(1).out().replaceAll("\\s+", " ")).contains("ulimit -Hn, " + fix);
        }
    }
}
