package io.brokerbench.metrics;

/** A {@link Tally}, compressed for the way to the coordinator. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed after encoding.
public record EncodedTally(
        long acknowledged,
        long failed,
        long delivered,
        long negative,
        long foreign,
        long foreignBytes,
        EncodedHistograms histograms,
        byte[] acknowledgedMarks,
        byte[] inOrderMarks,
        byte[] behindMarks) {}
