package io.brokerbench.load;

import io.brokerbench.driver.Topology;
import io.brokerbench.workload.KeySpec;

/**
 * What every worker of a run must agree on to send and recognise its messages.
 *
 * @param runTag tells this run's messages from any other bytes in a topic
 * @param steps how many steps the load will have
 * @param severalRounds whether further loads may follow the first on the same clients
 * @param maxInFlight unacknowledged messages over all workers
 * @param senderThreads on each worker; 0 lets the worker choose
 */
public record LoadSpec(
        int runTag,
        Topology topology,
        PayloadRecipe payload,
        KeySpec keys,
        boolean stamped,
        int steps,
        boolean severalRounds,
        boolean synchronous,
        int maxInFlight,
        int senderThreads,
        long pacingSpinNanos) {
    /** The same for a later round, under another tag. */
    public LoadSpec inRound(int round) {
        return new LoadSpec(
                runTag + round,
                topology,
                payload,
                keys,
                stamped,
                steps,
                severalRounds,
                synchronous,
                maxInFlight,
                senderThreads,
                pacingSpinNanos);
    }
}
