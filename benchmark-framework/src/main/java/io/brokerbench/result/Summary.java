package io.brokerbench.result;

/**
 * The figures of a run. Rates are messages a second. A latency is null where nothing was measured.
 *
 * @param reason one sentence; null when the verdict is ok
 * @param targetRate null in a closed loop
 * @param publishLatencyMs from the intended send time, as is {@code endToEndLatencyMs}
 * @param publishServiceMs from the actual send, as is {@code endToEndServiceMs}
 * @param sendDelayMs from the intended send time to the actual send
 */
public record Summary(
        Verdict verdict,
        String reason,
        Double targetRate,
        double publishRate,
        double consumeRate,
        double publishMiBPerSec,
        Percentiles publishLatencyMs,
        Percentiles endToEndLatencyMs,
        Percentiles publishServiceMs,
        Percentiles endToEndServiceMs,
        Percentiles sendDelayMs,
        MessageCounts messages) {}
