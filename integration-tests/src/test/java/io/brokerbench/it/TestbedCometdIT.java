package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** CometD's role and {@code bin/testbed} on two throwaway hosts. */
@Tag("long")
class TestbedCometdIT {
    @TempDir
    Path folder;

    @Test
    void aChatRunsOnOneWatchedServerAndTwoAreRefused() throws Exception {
        try (Lab lab = Lab.ofHosts(folder, 2)) {
            // The heap holds these clients only if each takes under 64 KB.
            Files.writeString(folder.resolve("own.yaml"), """
                inventory: hosts.ini
                brokers:
                  cometd: {heap: 96m, brokerConfig: {timeout: 20000}}
                workerHeap: 256m
                settle: 1s
                """);
            Files.writeString(
                    folder.resolve("chat.yaml"),
                    "{clients: 1500, rooms: 100, messageSize: 50, producerRate: 20, warmupDuration: 3s, testDuration: 5s}");

            lab.inventory("broker 11 12", "worker 12");
            assertThat(lab.testbed("up own.yaml --yes").exits(1).err())
                    .contains("CometD runs as one server, and the inventory has 2 hosts")
                    .doesNotContainPattern("changed=[1-9]");

            lab.inventory("broker 11", "worker 11 12");
            assertThat(lab.testbed("up own.yaml --yes").exits(0).out()).contains("own: up", "cometd");
            assertThat(lab.on(12, "cat /etc/sysctl.d/99-zz-brokerbench.conf"))
                    .contains("net.ipv4.ip_local_port_range = 16384 65535");
            assertThat(lab.on(11, "systemctl show --value --property LimitNOFILE brokerbench-broker@cometd"))
                    .isEqualTo("1000000");

            lab.testbed(
                            "run own.yaml chat.yaml -d cometd-long-polling.yaml -o out --set driver.local.brokerConfig.maxInterval=50000")
                    .exits(0);

            JsonNode result = Lab.results(folder.resolve("out")).get("cometd-long-polling");
            // Each of 100 messages reaches the 15 members of its room.
            assertThat(result.at("/summary/messages/received").asLong()).isEqualTo(1500);
            assertThat(result.at("/workers")).hasSize(2);
            assertThat(result.at("/broker/version").asText()).matches("\\d+\\.\\d+\\.\\d+");
            assertThat(result.at("/broker/java").asText()).contains("-Xmx96m");
            JsonNode settings = result.at("/run/testbed/processes/cometd@host11");
            assertThat(settings.get("timeout").asText()).isEqualTo("20000");
            assertThat(settings.get("maxInterval").asText()).isEqualTo("50000");
            assertThat(result.at("/summary/usage/cometd-1").fieldNames())
                    .toIterable()
                    .contains("process.cpu", "jvm.heap", "jvm.jit", "jvm.allocatedBytes");
            assertThat(result.at("/summary/usage/host-0").has("cpu.busy")).isTrue();
            assertThat(lab.on(12, """
                curl -s -H 'Content-Type: application/json' http://10.99.0.11:8090/cometd \\
                  -d '[{"channel": "/meta/handshake", "version": "1.0", "supportedConnectionTypes": ["long-polling"]}]'
                """)).contains("\"successful\":true");

            lab.testbed("down own.yaml").exits(0);
            assertThat(lab.on(11, "find /mnt/brokerbench -mindepth 2; ss -Hltn | grep -v ':22 ' || true"))
                    .isEmpty();
        }
    }
}
