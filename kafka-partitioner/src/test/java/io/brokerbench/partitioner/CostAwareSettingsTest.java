package io.brokerbench.partitioner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.config.ConfigException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostAwareSettingsTest {
    private static final String REPORTER = LatencyReporter.class.getName();

    @ParameterizedTest
    @ValueSource(strings = {"group.size=0", "group.size=many", "refresh.ms=5", "min.weight=0", "min.weight=NaN"})
    void aBadValueIsRefusedByName(String setting) {
        assertThatThrownBy(() -> CostAwareSettings.of(properties("cost.aware." + setting)))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining(setting.substring(0, setting.indexOf('=')));
    }

    @ParameterizedTest
    @CsvSource({
        "linger.ms=1, 0",
        "acks=1, 1",
        "enable.idempotence=false, 1",
        "max.in.flight.requests.per.connection=6, 1",
        "acks=1 max.in.flight.requests.per.connection=1, 0",
        "acks=1 retries=0, 0"
    })
    void groupsThatARetryCouldReorderGetAWarning(String settings, int warnings) {
        assertThat(CostAwareSettings.of(properties("cost.aware.group.size=2 " + settings))
                        .warnings())
                .hasSize(warnings);
        assertThat(CostAwareSettings.of(properties(settings)).warnings()).isEmpty();
    }

    @Test
    void aProducerThatGetsNoAnswersGetsAWarning() {
        assertThat(CostAwareSettings.of(properties("acks=0")).warnings())
                .singleElement()
                .asString()
                .contains("set acks to 1 or all");
    }

    @Test
    void aProducerWithoutTheReporterFailsEvenAfterAnotherHadOne() {
        LatencyReporter earlier = new LatencyReporter();
        earlier.configure(properties("client.id=a"));
        assertThatThrownBy(() -> new CostAwarePartitioner().configure(properties("client.id=a")))
                .hasMessageEndingWith("add " + REPORTER + " to metric.reporters");
    }

    @Test
    void anotherClientsReporterIsNotTaken() {
        LatencyReporter other = new LatencyReporter();
        other.configure(properties("client.id=a"));
        assertThatThrownBy(() ->
                        new CostAwarePartitioner().configure(properties("client.id=b metric.reporters=" + REPORTER)))
                .hasMessageContaining("let a KafkaProducer create both");
    }

    private static Map<String, String> properties(String line) {
        return Stream.of(line.split(" "))
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    }
}
