package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class PulsarFaultsIT {
    @Test
    void clientsRideOutAPauseAndARestartAndLoseNothing(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("faults.yaml"), """
                topics: 1
                partitionsPerTopic: 3
                consumerPerSubscription: 2
                messageSize: 1024
                producerRate: 500
                warmupDuration: 1s
                testDuration: 50s
                acknowledgementTimeout: 60s
                events:
                  - {at: 3s, action: pause, node: leader}
                  - {at: 8s, action: resume}
                  - {at: 15s, action: kill}
                  - {at: 20s, action: restart}
                """);

        try (Launched run = Launched.benchmark(folder, "-d pulsar.yaml faults.yaml")) {
            JsonNode result = run.exits(0).result();

            Results.assertAllArrived(result, 25_000);
            assertThat(result.requiredAt("/summary/incidents")).hasSize(2).allSatisfy(incident -> assertThat(
                            incident.required("unavailableSeconds").doubleValue())
                    .isGreaterThan(4.5));
        }
    }
}
