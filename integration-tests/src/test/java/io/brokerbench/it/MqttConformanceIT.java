package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.brokerbench.driver.Guarantees.Promise;
import io.brokerbench.tck.TestRun;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MqttConformanceIT extends NativeConformance {
    MqttConformanceIT() {
        super("mqtt", "mosquitto", Map.of("local.brokerConfig.max_packet_size", "1000000"));
    }

    @Override
    protected List<Map<String, String>> variants() {
        return List.of(
                Map.of("client.qos", "0"),
                Map.of("consumer.sessionExpiryIntervalSeconds", "600"),
                Map.of("client.qos", "2", "consumer.receiveMaximum", "16"));
    }

    @Override
    protected List<Map<String, String>> featureVariants() {
        return List.of(Map.of("consumer.receiveMaximum", "16"), Map.of("client.qos", "2"));
    }

    @Override
    protected boolean leavesAnything(Map<String, String> variant) {
        return false;
    }

    @ParameterizedTest
    @CsvSource({"0, 0, NO", "1, -1, NO", "2, -1, YES"})
    void theQosSetsTheGuarantees(String qos, int acknowledgedBy, Promise exactlyOnce) {
        try (TestRun run = broker().run(Map.of("client.qos", qos), ONE_OF_EACH).start()) {
            assertThat(run.facts().version()).isEqualTo(broker().running().version());
            assertThat(run.facts().guarantees().acknowledgedBy()).isEqualTo(acknowledgedBy);
            assertThat(run.facts().guarantees().exactlyOnce()).isEqualTo(exactlyOnce);
        }
    }
}
