package io.brokerbench.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;

class PartitionLogTest {

    @Test
    void aValueOfAnySizeIsKeptWithinItsStatedError() {
        for (long micros = 0; micros < 100_000_000_000L; micros += 1 + micros / 7) {
            PartitionLog log = new PartitionLog();
            log.record(5, micros * 1000);
            Histograms histograms = new Histograms();
            log.addTo(histograms, 4);
            log.addTo(histograms, 5);

            assertThat(histograms.get(Latency.PUBLISH_SERVICE).getTotalCount()).isOne();
            assertThat((double) histograms.get(Latency.PUBLISH_SERVICE).getMaxValue())
                    .isCloseTo((double) micros, withinPercentage(1.7));
        }
    }
}
