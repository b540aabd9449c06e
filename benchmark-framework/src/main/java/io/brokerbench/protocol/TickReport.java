package io.brokerbench.protocol;

import io.brokerbench.load.Senders;
import io.brokerbench.metrics.EncodedTally;
import io.brokerbench.metrics.HarnessUse;
import java.util.List;

/**
 * One worker's measurements during one tick.
 *
 * @param tallies by step
 * @param foreign deliveries so far of another run's messages
 * @param unreadable deliveries so far with no trace of a stamp
 * @param sendError the reason of the first failed send so far, or null
 * @param stoodStillNanos by how much the worker overslept the tick's end
 */
public record TickReport(
        long tick,
        List<EncodedTally> tallies,
        Senders.Progress senders,
        HarnessUse harness,
        long foreign,
        long unreadable,
        String sendError,
        long stoodStillNanos) {}
