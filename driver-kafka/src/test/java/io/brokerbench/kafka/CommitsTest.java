package io.brokerbench.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetCommitCallback;
import org.apache.kafka.clients.consumer.RetriableCommitFailedException;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class CommitsTest {
    private static final TopicPartition QUIET = new TopicPartition("t", 0);
    private static final TopicPartition BUSY = new TopicPartition("t", 1);

    private final List<Map<TopicPartition, OffsetAndMetadata>> sent = new ArrayList<>();
    private final Commits commits = new Commits(
            new MockConsumer<byte[], byte[]>("earliest") {
                @Override
                public synchronized void commitAsync(
                        Map<TopicPartition, OffsetAndMetadata> offsets, OffsetCommitCallback callback) {
                    sent.add(offsets);
                }

                @Override
                public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
                    sent.add(offsets);
                }
            },
            null);

    @Test
    void aCommitThatFailsInPassingIsSentAgainUnderNewerOffsets() {
        commits.consumed(Map.of(QUIET, at(5), BUSY, at(5)));
        commits.consumed(Map.of(BUSY, at(9)));
        commits.onComplete(sent.get(0), new RetriableCommitFailedException("no coordinator"));
        commits.consumed(Map.of());
        commits.onComplete(sent.get(1), null);
        commits.consumed(Map.of());

        assertThat(sent).hasSize(2).last().isEqualTo(Map.of(QUIET, at(5), BUSY, at(9)));
    }

    @Test
    void aHandOverRepeatsWhatIsUnconfirmedAndNothingFollowsIt() {
        commits.consumed(Map.of(QUIET, at(5)));
        commits.handOver();
        commits.onComplete(sent.get(0), new RetriableCommitFailedException("no coordinator"));
        commits.consumed(Map.of());

        assertThat(sent).containsExactly(Map.of(QUIET, at(5)), Map.of(QUIET, at(5)));
    }

    @Test
    void aLostPartitionIsNotCommittedOverItsNewOwner() {
        commits.consumed(Map.of(QUIET, at(5), BUSY, at(5)));
        commits.forget(List.of(QUIET));
        commits.onComplete(sent.get(0), new RetriableCommitFailedException("no coordinator"));
        commits.consumed(Map.of());

        assertThat(sent).last().isEqualTo(Map.of(BUSY, at(5)));
    }

    private static OffsetAndMetadata at(long offset) {
        return new OffsetAndMetadata(offset);
    }
}
