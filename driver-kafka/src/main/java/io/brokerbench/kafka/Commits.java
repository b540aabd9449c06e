package io.brokerbench.kafka;

import io.brokerbench.driver.SessionContext;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetCommitCallback;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;

/**
 * Commits one consumer's offsets asynchronously. At most one commit is outstanding, so a slow
 * coordinator gets fewer and larger commits and no queue builds up. Used on the polling thread only.
 */
final class Commits implements OffsetCommitCallback {
    private static final Duration HAND_OVER_TIMEOUT = Duration.ofSeconds(1);

    private final Consumer<?, ?> client;
    private final SessionContext context;
    private final Map<TopicPartition, OffsetAndMetadata> uncommitted = new HashMap<>();

    /** What the outstanding commit holds of the partitions that are still this consumer's. */
    private final Map<TopicPartition, OffsetAndMetadata> unconfirmed = new HashMap<>();

    private boolean outstanding;
    private boolean discarded;

    Commits(Consumer<?, ?> client, SessionContext context) {
        this.client = client;
        this.context = context;
    }

    /** Call after every poll, also an empty one: it sends what had to wait for the previous commit. */
    void consumed(Map<TopicPartition, OffsetAndMetadata> nextOffsets) {
        uncommitted.putAll(nextOffsets);
        if (!outstanding && !uncommitted.isEmpty()) {
            outstanding = true;
            unconfirmed.putAll(uncommitted);
            client.commitAsync(take(), this);
        }
    }

    /** The run is over and the group is about to be deleted. */
    void discard() {
        discarded = true;
        uncommitted.clear();
        unconfirmed.clear();
    }

    /** The client retries no asynchronous commit, and the next one would hold only the partitions that have moved. */
    @Override
    public void onComplete(Map<TopicPartition, OffsetAndMetadata> offsets, Exception failure) {
        outstanding = false;
        if (failure instanceof RetriableException || failure instanceof RebalanceInProgressException) {
            unconfirmed.forEach(uncommitted::putIfAbsent);
        }
        unconfirmed.clear();
        if (failure != null) {
            report(failure);
        }
    }

    /** The next owner would deliver again whatever is not committed now. */
    void handOver() {
        unconfirmed.forEach(uncommitted::putIfAbsent);
        unconfirmed.clear();
        if (!uncommitted.isEmpty()) {
            try {
                client.commitSync(take(), HAND_OVER_TIMEOUT);
            } catch (KafkaException e) {
                report(e);
            }
        }
    }

    void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(uncommitted::remove);
        partitions.forEach(unconfirmed::remove);
    }

    private Map<TopicPartition, OffsetAndMetadata> take() {
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>(uncommitted);
        uncommitted.clear();
        return offsets;
    }

    /** A passing failure is made good by the next commit, or shows as duplicates. */
    private void report(Exception failure) {
        boolean passing = failure instanceof RetriableException
                || failure instanceof RebalanceInProgressException
                || failure instanceof CommitFailedException;
        if (!passing && !discarded) {
            context.warn("Kafka refused to commit offsets ("
                    + failure.getClass().getSimpleName() + "), so a rebalance may deliver messages again.");
        }
    }
}
