package io.brokerbench.metrics;

import java.util.Map;

/** A {@link Tally}, compressed for the way to the coordinator. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed after encoding.
public record EncodedTally(
        long acknowledged,
        long failed,
        long delivered,
        long negative,
        long foreign,
        long foreignBytes,
        Map<Integer, Long> statuses,
        EncodedHistograms histograms,
        byte[] acknowledgedMarks,
        byte[] inOrderMarks,
        byte[] behindMarks) {}
