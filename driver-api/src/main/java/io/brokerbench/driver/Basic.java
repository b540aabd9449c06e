package io.brokerbench.driver;

/**
 * What most systems have, and what a workload takes for granted. A driver says in {@link ConfiguredDriver#lacks}
 * which its system has not.
 */
public enum Basic {
    /** Without them every topic has one partition, whatever the workload asks for, and the run warns of that. */
    PARTITIONS,

    /** Without them a workload must have no consumers. */
    SUBSCRIPTIONS,

    /** Without them a workload must have one consumer for each subscription. */
    SHARED_SUBSCRIPTIONS
}
