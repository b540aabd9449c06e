package io.brokerbench.worker;

import io.brokerbench.protocol.RunSetup;

/** Hears what a worker is doing, for its log. */
public interface WorkerEvents {
    WorkerEvents IGNORED = new WorkerEvents() {};

    /** A run is about to load its driver. */
    default void began(RunSetup setup) {}

    /** The worker is free again: because it was told, or because its lease ran out. */
    default void ended(String runId, boolean abandoned) {}
}
