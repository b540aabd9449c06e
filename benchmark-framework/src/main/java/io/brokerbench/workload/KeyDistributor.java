package io.brokerbench.workload;

/** How messages get their routing keys. */
public enum KeyDistributor {
    NO_KEY,
    KEY_ROUND_ROBIN,
    RANDOM_NANO
}
