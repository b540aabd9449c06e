package io.brokerbench.kafka;

import static io.brokerbench.driver.Guarantees.Promise.NO;
import static io.brokerbench.driver.Guarantees.Promise.UNKNOWN;
import static io.brokerbench.driver.Guarantees.Promise.YES;
import static org.assertj.core.api.Assertions.assertThat;

import io.brokerbench.driver.Guarantees;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PromisesTest {
    private static final Map<String, String> TWO_IN_SYNC = Map.of("min.insync.replicas", "2", "flush.messages", "1000");
    private static final Map<String, String> FLUSHED = Map.of("min.insync.replicas", "1", "flush.messages", "1");

    @Test
    void byDefaultTheInSyncMinimumAcknowledgesInOrder() {
        assertThat(promised(TWO_IN_SYNC)).isEqualTo(new Guarantees(3, 2, NO, YES, NO));
    }

    @Test
    void whatTheBrokerDoesNotTellIsUnknown() {
        assertThat(promised(Map.of())).isEqualTo(new Guarantees(3, Guarantees.UNKNOWN_COUNT, UNKNOWN, YES, NO));
    }

    @Test
    void acknowledgementByTheLeaderAloneLosesIdempotenceAndSoOrder() {
        assertThat(promised(TWO_IN_SYNC, "producerConfig.acks=1")).isEqualTo(new Guarantees(3, 1, NO, NO, NO));
    }

    @Test
    void oneRequestInFlightKeepsOrderWithoutIdempotence() {
        String off = "producerConfig.enable.idempotence=false";

        assertThat(promised(TWO_IN_SYNC, off).ordered()).isEqualTo(NO);
        assertThat(promised(TWO_IN_SYNC, off, "producerConfig.max.in.flight.requests.per.connection=1")
                        .ordered())
                .isEqualTo(YES);
    }

    @Test
    void underFaultsOnlyIdempotenceKeepsOrder() {
        Guarantees ordered = promised(TWO_IN_SYNC);
        KafkaSettings oneInFlight = new MapSettings(
                        "producerConfig.acks=1", "producerConfig.max.in.flight.requests.per.connection=1")
                .configure()
                .settings();

        assertThat(Promises.underFaults(new MapSettings().configure().settings(), ordered)
                        .ordered())
                .isEqualTo(YES);
        assertThat(Promises.underFaults(oneInFlight, ordered).ordered()).isEqualTo(NO);
    }

    @Test
    void moreThanFiveRequestsInFlightLoseIdempotenceAndSoOrder() {
        assertThat(promised(TWO_IN_SYNC, "producerConfig.max.in.flight.requests.per.connection=10")
                        .ordered())
                .isEqualTo(NO);
    }

    @Test
    void flushingEveryMessageCountsOnlyIfTheProducerWaits() {
        assertThat(promised(FLUSHED).fsync()).isEqualTo(YES);
        assertThat(promised(FLUSHED, "producerConfig.acks=0")).isEqualTo(new Guarantees(3, 0, NO, NO, NO));
    }

    @Test
    void severalTopicsPromiseWhatTheWeakestDoes() {
        assertThat(Promises.weaker(promised(FLUSHED), promised(TWO_IN_SYNC)))
                .isEqualTo(new Guarantees(3, 1, NO, YES, NO));
        assertThat(Promises.weaker(promised(FLUSHED), promised(Map.of()))).isEqualTo(promised(Map.of()));
    }

    private static Guarantees promised(Map<String, String> topicConfig, String... lines) {
        return Promises.of(new MapSettings(lines).configure().settings(), 3, topicConfig);
    }
}
