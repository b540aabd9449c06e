package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The playbook and {@code bin/testbed} on two throwaway hosts. */
@Tag("long")
class TestbedKafkaIT {
    @TempDir
    Path folder;

    @Test
    void goesFromBareHostsToResultsThroughADroppedConnectionAndBack() throws Exception {
        try (Lab lab = Lab.ofHosts(folder, 2, "kafka")) {
            lab.inventory("broker 11", "worker 11 12", "monitor 12");
            Files.writeString(folder.resolve("own.yaml"), """
                inventory: hosts.ini
                machines: {broker: {count: 1, type: rack, hourly: 0.5}}
                prices: {currency: EUR}
                brokers:
                  kafka:
                    heap: 512m
                    brokerConfig: {num.io.threads: 3, broker.rack: '{{ 6 * 7 }} $(id)', ssl.key.password: hunter2hunter2}
                disks: {layout: tmpfs, tmpfsSize: 1g}
                tuning: {sysctl: {vm.min_free_kbytes: 500000000}}
                workerHeap: 256m
                grafana: false
                settle: 1s
                sources: {maven: %s/maven}
                """.formatted(Lab.MIRROR));
            Files.writeString(folder.resolve("payload.bin"), "x".repeat(100));
            Files.writeString(
                    folder.resolve("load.yaml"),
                    "{partitionsPerTopic: 2, payloadFile: payload.bin, producerRate: 200, warmupDuration: 0s, testDuration: 5s}");

            Launched first = lab.testbed("up own.yaml --yes").exits(0);
            assertThat(first.out()).contains("own: up", "host11", "kafka");
            assertThat(lab.testbed("up own.yaml --yes").exits(0).err())
                    .containsPattern("host11 .* changed=0 ")
                    .containsPattern("host12 .* changed=0 ");
            assertThat(Long.parseLong(
                            lab.on(11, "sed -n 's/^vm.min_free_kbytes = //p' /etc/sysctl.d/99-zz-brokerbench.conf")))
                    .isBetween(1L, 499_999_999L);
            assertThat(lab.on(11, "findmnt -no FSTYPE /mnt/brokerbench/0; touch /mnt/brokerbench/0/stale"))
                    .isEqualTo("tmpfs");

            String line = "run own.yaml load.yaml --set driver.local.brokerConfig.num.io.threads=2 -o out";
            Launched left = lab.testbed(line);
            left.awaitLine("^stopping the testbed's brokers");
            Launched.signal("TERM", left.pid());
            left.exits(143);
            Launched back = lab.testbed(line);
            back.awaitLine("^starting kafka");
            Launched.await("a connection to drop", () -> back.children().stream()
                    .filter(child -> child.info().commandLine().orElse("").contains("job follow"))
                    .anyMatch(ProcessHandle::destroyForcibly));
            assertThat(back.exits(0).err())
                    .containsOnlyOnce("starting kafka")
                    .contains("started earlier", "the connection is lost");

            JsonNode result = Lab.results(folder.resolve("out")).get("kafka");
            assertThat(result.at("/summary/messages/received").asLong()).isEqualTo(1000);
            assertThat(result.at("/workers")).hasSize(2);
            assertThat(result.at("/run/price/machinesPerHour").asDouble()).isEqualTo(0.5);
            assertThat(result.at("/run/testbed/hosts/0/disks").asText()).isEqualTo("tmpfs of 1g");
            assertThat(result.at("/run/testbed/hosts/0/tuning/profile").asText())
                    .isEqualTo("none, in a container");
            JsonNode settings = result.at("/run/testbed/processes/kafka@host11");
            assertThat(settings.get("num.io.threads").asText()).isEqualTo("2");
            assertThat(settings.get("broker.rack").asText()).isEqualTo("{{ 6 * 7 }} $(id)");
            assertThat(result.at("/summary/usage/kafka-1").has("jvm.heap")).isTrue();
            assertThat(
                            lab.on(
                                    11,
                                    "ls /mnt/brokerbench/0; journalctl -o cat -u brokerbench-broker@kafka | grep -m1 -o 'num.io.threads = .*'"))
                    .isEqualTo("kafka\nnum.io.threads = 2");
            assertThat(result + first.err() + back.err())
                    .doesNotContain(
                            "hunter2",
                            Files.readString(folder.resolve("state/brokerbench/own/token"))
                                    .strip());
            assertThat(lab.on(12, "curl -s 127.0.0.1:9090/api/v1/query -d 'query=count(up==1)'"))
                    .contains(",\"5\"]");

            lab.testbed("down own.yaml").exits(0);
            assertThat(lab.on(11, "find /mnt/brokerbench -mindepth 2; ss -Hltn | grep -v ':22 ' || true"))
                    .isEmpty();
            assertThat(folder.resolve("state/brokerbench/own")).doesNotExist();
        }
    }
}
