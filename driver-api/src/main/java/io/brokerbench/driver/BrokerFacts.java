package io.brokerbench.driver;

/**
 * What a session learnt about its broker.
 *
 * @param version the broker's version, or {@link #UNKNOWN_VERSION}
 */
public record BrokerFacts(String version, Guarantees guarantees) {
    public static final String UNKNOWN_VERSION = "unknown";
}
