package io.brokerbench.result;

/**
 * What became of the messages that were due in the window: {@code sent = acknowledged + failed} and
 * {@code expected = received + lost + unresolved}. The counts from {@code received} on are null
 * when unstamped messages had subscribers, since nothing then tells one message from another.
 */
public record MessageCounts(
        long sent,
        long unsent,
        long acknowledged,
        long failed,
        long expected,
        Long received,
        Long lost,
        Long unresolved,
        Long duplicated,
        Long outOfOrder,
        Long deliveredUnacknowledged) {}
