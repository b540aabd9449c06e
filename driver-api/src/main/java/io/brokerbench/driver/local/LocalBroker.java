package io.brokerbench.driver.local;

/** A driver's recipe for its broker. The framework stops what the recipe started. */
public interface LocalBroker {
    /** The fewest nodes on which the driver's settings work; the default for {@code local.nodes}. */
    int nodesNeeded();

    /** Whether {@code local.jvmOptions} and {@code local.javaHome} can apply to it. */
    default boolean runsOnJvm() {
        return true;
    }

    /**
     * Starts the broker with every listener on loopback, and returns once clients can connect.
     *
     * @throws io.brokerbench.driver.BrokerException if it cannot
     */
    RunningBroker start(BrokerHost host, LocalOptions options);
}
