package io.brokerbench.driver;

/**
 * Something in a broker that a run may have left there.
 *
 * @param kind in the broker's words, such as {@code topic} or {@code consumer group}
 * @param name as the broker spells it. A run's names contain {@link #MARK}, then the run's id, then a hyphen or nothing.
 * @param inUse whether the broker shows a client on it
 * @param removal removes it and nothing else, or throws {@link BrokerException}. One that is gone already is no error.
 */
public record Leftover(String kind, String name, boolean inUse, Runnable removal) {
    /** What precedes the {@linkplain SessionContext#runId run's id} in a name. */
    public static final String MARK = "brokerbench-";
}
