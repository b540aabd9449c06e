package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a run refuses before it needs a broker, {@code validate} refuses too. */
class ValidateIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -d kafka-throughput.yaml kill-the-leader.yaml                           | starts none
            -d http.yaml 50-topics.yaml                                             | cannot run on
            -d kafka.yaml producer-only-existing.yaml                               | starts empty
            -d kafka-throughput.yaml safe-rate.yaml                                 | --observers
            -d kafka.yaml lose-the-tail.yaml                                        | the broker has 1 node
            -d redis.yaml 50-topics.yaml --set driver.local.nodes=2                 | has one node
            -d kafka.yaml 50-topics.yaml --set driver.local.brokerConfig.log.dirs=x | cannot set log.dirs
            -d sim.yaml 50-topics.yaml --trials 0                                   | --trials must be
            """)
    void validateAndTheRunRefuseInTheSameWords(String arguments, String words) {
        String refusal =
                Launched.benchmark(folder, "validate " + arguments).exits(2).err();

        assertThat(refusal).contains(words);
        assertThat(Launched.benchmark(folder, arguments).exits(2).err()).isEqualTo(refusal);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-d kafka-throughput.yaml kill-the-leader.yaml --local-broker",
                "-d rabbitmq-fsync.yaml 1-partition-latency.yaml --set consumerPerSubscription=4",
                "-d mqtt.yaml 1-partition-latency.yaml --set consumerPerSubscription=4"
            })
    void whatARunAcceptsIsValidWithoutAWarning(String arguments) {
        assertThat(Launched.benchmark(folder, "validate " + arguments).exits(0).err())
                .isEmpty();
    }
}
