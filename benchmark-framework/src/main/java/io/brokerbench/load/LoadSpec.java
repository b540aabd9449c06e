package io.brokerbench.load;

import io.brokerbench.driver.Topology;
import io.brokerbench.workload.KeyDistributor;

/**
 * What every worker of a run must agree on to send and recognise its messages.
 *
 * @param runTag tells this run's messages from any other bytes in a topic
 * @param steps how many steps the load will have
 * @param maxInFlight unacknowledged messages over all workers
 * @param senderThreads on each worker; 0 lets the worker choose
 */
public record LoadSpec(
        int runTag,
        Topology topology,
        PayloadRecipe payload,
        KeyDistributor keyDistributor,
        boolean stamped,
        int steps,
        boolean synchronous,
        int maxInFlight,
        int senderThreads,
        long pacingSpinNanos) {}
