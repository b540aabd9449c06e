package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.brokerbench.driver.Basic;
import io.brokerbench.driver.Feature;
import io.brokerbench.local.Artifacts;
import io.brokerbench.tck.TestRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JmsConformanceIT extends BundledDriverConformance {

    JmsConformanceIT() {
        super(
                "jms",
                Set.of(Feature.BACKLOG, Feature.BROKER_FAULTS),
                Set.of(Basic.SUBSCRIPTIONS, Basic.SHARED_SUBSCRIPTIONS));
    }

    /** The checks do not wait for the disk. */
    @Override
    protected Map<String, String> keys() {
        return Map.of("local.brokerConfig", "journalSyncNonTransactional=false\njournalSyncTransactional=false");
    }

    @Override
    protected List<Map<String, String>> variants() {
        return List.of(
                Map.of(),
                Map.of("sendWithTransactions", "true", "properties.colour", "red", "messageSelector", "colour = 'red'"),
                Map.of("use20api", "false", "persistent", "false"));
    }

    /** JMS 1.1 has no shared subscriptions. */
    @Override
    protected Optional<Set<Basic>> expectedBasics(Map<String, String> variant) {
        return variant.containsKey("use20api")
                ? Optional.of(Set.of(Basic.SUBSCRIPTIONS))
                : super.expectedBasics(variant);
    }

    /** Artemis takes a message of any size, but not a property with such a name. */
    @Override
    protected Refusal refusal() {
        return new Refusal(Map.of("properties.no-identifier", "x"), 100);
    }

    /** Left to itself, the client would report the send as complete at once. */
    @Test
    void aFrozenBrokerAcknowledgesNothing() throws Exception {
        long pid = broker().processes().get(0).pid();
        try (TestRun run = broker().run(Map.of(), ONE_OF_EACH).start()) {
            run.send(0, 100, null, 0);
            run.awaitDeliveries();
            CompletableFuture<List<Throwable>> completed;
            Launched.signal("STOP", pid);
            try {
                run.send(0, 100, null, 0);
                completed = CompletableFuture.supplyAsync(run::awaitCompletions);
                assertThatThrownBy(() -> completed.get(500, TimeUnit.MILLISECONDS))
                        .isInstanceOf(TimeoutException.class);
            } finally {
                Launched.signal("CONT", pid);
            }
            assertThat(completed.join()).isEmpty();
        }
    }

    /** ActiveMQ Classic 5 has only javax.jms, and runs a broker inside the client for a vm: address. */
    @Test
    void anotherProvidersJarsRunThroughTheOlderApi(@TempDir Path folder) throws IOException {
        List<Path> jars = new Artifacts(System.err::println)
                .fetch(List.of("org.apache.activemq:activemq-broker:5.18.7"), List.of());
        Files.writeString(folder.resolve("classic.yaml"), """
            driver: jms
            jars: %s
            connectionFactoryClassName: org.apache.activemq.ActiveMQConnectionFactory
            connectionFactoryConfigurationParam: vm://classic?broker.persistent=false&broker.useJmx=false
            properties:
              - {name: colour, value: red}
            messageSelector: colour = 'red'
            """.formatted(jars));

        JsonNode result = Launched.benchmark(
                        folder,
                        "-d classic.yaml 1-partition-latency.yaml --set warmupDuration=0s --set testDuration=1s --set producerRate=200")
                .exits(0)
                .result();

        Results.assertAllArrived(result, 200);
        assertThat(result.at("/broker/clientVersion").textValue()).isEqualTo("5.18.7");
    }

    /** JMS has no way to list topics or subscriptions. */
    @Override
    protected boolean mustListLeftovers() {
        return false;
    }
}
