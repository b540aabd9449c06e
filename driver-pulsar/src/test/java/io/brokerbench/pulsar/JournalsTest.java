package io.brokerbench.pulsar;

import static org.assertj.core.api.Assertions.assertThat;

import io.brokerbench.driver.Guarantees.Promise;
import org.junit.jupiter.api.Test;

class JournalsTest {
    private static final String BOOKIE = "{\"journalDirectories\" : \"/data\"%s}";

    @Test
    void aBookieSyncsUnlessOneOfTheTwoSwitchesIsOff() {
        assertThat(Journals.fsyncIn(BOOKIE.formatted(""))).isEqualTo(Promise.YES);
        assertThat(Journals.fsyncIn(BOOKIE.formatted(", \"journalSyncData\" : \"true\"")))
                .isEqualTo(Promise.YES);
        assertThat(Journals.fsyncIn(BOOKIE.formatted(", \"journalSyncData\" : \"false\"")))
                .isEqualTo(Promise.NO);
        assertThat(Journals.fsyncIn(
                        BOOKIE.formatted(", \"journalSyncData\" : \"true\", \"journalWriteData\" : \"false\"")))
                .isEqualTo(Promise.NO);
    }

    @Test
    void anotherServersPagePromisesNothing() {
        assertThat(Journals.fsyncIn("<html>Welcome</html>")).isEqualTo(Promise.UNKNOWN);
    }
}
