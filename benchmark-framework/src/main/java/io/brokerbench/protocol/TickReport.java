package io.brokerbench.protocol;

import io.brokerbench.load.Senders;
import io.brokerbench.metrics.EncodedTally;
import io.brokerbench.metrics.HarnessUse;
import java.util.List;

/**
 * One worker's measurements during one tick.
 *
 * @param tallies by step
 * @param foreign deliveries so far that were not this run's messages
 * @param sendError the reason of the first failed send so far, or null
 */
public record TickReport(
        long tick,
        List<EncodedTally> tallies,
        Senders.Progress senders,
        HarnessUse harness,
        long foreign,
        String sendError) {}
