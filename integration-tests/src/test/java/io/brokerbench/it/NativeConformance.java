package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.brokerbench.driver.Basic;
import io.brokerbench.driver.Feature;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The kit for a bundled driver whose local server has to be installed. None has partitions or existing topics. */
abstract class NativeConformance extends BundledDriverConformance {
    private final String program;
    private final Map<String, String> keys;

    NativeConformance(String kind, String program, Map<String, String> keys) {
        super(
                kind,
                Set.of(Feature.BACKLOG, Feature.SLOW_CONSUMERS, Feature.BROKER_FAULTS),
                Set.of(Basic.SUBSCRIPTIONS, Basic.SHARED_SUBSCRIPTIONS));
        this.program = program;
        this.keys = keys;
    }

    @Override
    protected Map<String, String> keys() {
        Programs.find(program);
        return keys;
    }

    /** The real command, with a workload that asks for partitions and shared subscriptions. */
    @Test
    void theFirstWorkloadRunsWithAWarningAboutItsPartitions(@TempDir Path folder) throws IOException {
        try (Launched run = benchmarkOnBroker(
                folder,
                "-d " + driverFile()
                        + " 1-topic-100-partitions.yaml --set producerRate=500 --set warmupDuration=0s --set testDuration=1s")) {
            Results.assertAllArrived(run.exits(0).result(), 500);
            assertThat(run.out()).contains("partitionsPerTopic is 100");
        }
    }
}
