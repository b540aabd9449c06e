package io.brokerbench.metrics;

/**
 * What one worker published to one partition.
 *
 * @param inWindow acknowledgements that came during the window
 * @param histograms the service times of the messages that were due in it
 */
public record PartitionTotal(long inWindow, EncodedHistograms histograms) {}
