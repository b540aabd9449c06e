package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The smaller drivers, with a real broker that is killed or frozen under them. */
@Tag("long")
class OutagesIT {
    private static final int RATE = 500;
    private static final Map<String, String> PROGRAMS =
            Map.of("redis", "redis-server", "nats", "nats-server", "mqtt", "mosquitto", "http", "nginx");

    @TempDir
    Path folder;

    @Test
    void redisWithItsLogLosesNothing() throws IOException {
        assertNothingLost(
                killAndPause("redis", 10, "driver.local.brokerConfig.appendonly=yes", "subscriptionsPerTopic=2"));
    }

    @Test
    void redisThatSavesNothingStartsAfresh() throws IOException {
        killAndPause("redis", 10, "consumerPerSubscription=2");
    }

    /** Freezes the broker for a second, then kills it for one. All sends must end, and the load must recover. */
    private JsonNode killAndPause(String kind, int seconds, String... settings) throws IOException {
        return ridesOut(kind, seconds, """
            - {at: 1s, action: pause, node: 1}
            - {at: 2s, action: resume}
            - {at: 3s, action: kill}
            - {at: 4s, action: restart}
            """, settings);
    }

    private JsonNode ridesOut(String kind, int seconds, String events, String... settings) throws IOException {
        Optional.ofNullable(PROGRAMS.get(kind)).ifPresent(Programs::find);
        Files.writeString(folder.resolve("outage.yaml"), workload(seconds) + "events:\n" + events);
        String line = "-d " + kind + ".yaml outage.yaml"
                + Stream.of(settings).map(each -> " --set " + each).collect(Collectors.joining());
        try (Launched run = Launched.benchmark(folder, line)) {
            JsonNode result = run.result();
            JsonNode incidents = result.requiredAt("/summary/incidents");
            System.out.println(line + ": " + result.at("/summary/messages") + ", unavailable "
                    + incidents.findValues("unavailableSeconds") + " s, recovered after "
                    + incidents.findValues("recoverySeconds") + " s, " + result.at("/warnings"));
            run.exits(lost(result) > 0 ? 3 : 0);
            assertThat(Results.count(result, "sent")).isEqualTo((long) RATE * seconds);
            assertThat(incidents).isNotEmpty().allMatch(each -> each.path("recoverySeconds")
                    .isNumber());
            assertThat(lost(result)).as("what was under way at most").isLessThan(4L * RATE);
            assertThat(result.at("/summary/messages/unresolved").asLong()).isZero();
            assertThat(result.at("/warnings").toString()).doesNotContain("reconnected", "remove");
            return result;
        }
    }

    private static long lost(JsonNode result) {
        return result.at("/summary/messages/lost").asLong();
    }

    private static void assertNothingLost(JsonNode result) {
        assertThat(Results.count(result, "received")).isPositive().isEqualTo(Results.count(result, "expected"));
    }

    private static String workload(int seconds) {
        return """
            name: outage
            topics: 1
            partitionsPerTopic: 1
            messageSize: 100
            producerRate: %d
            warmupDuration: 1s
            testDuration: %ds
            drainTimeout: 8s
            maxFailedRatio: 1
            """.formatted(RATE, seconds);
    }
}
