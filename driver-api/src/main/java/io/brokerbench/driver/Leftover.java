package io.brokerbench.driver;

/**
 * Something in a broker that a run may have left there.
 *
 * @param kind in the broker's words, such as {@code topic} or {@code consumer group}
 * @param name what the framework judges: the name without what the driver or its settings put around it. It is a
 *     run's only if it is that of a topic, subscription or client as the framework gave it, such names joined, or,
 *     for something of the whole run, {@link #MARK} and the run's id.
 * @param fullName as the broker spells it
 * @param inUse whether the broker shows a client on it, or cannot tell
 * @param removal removes it and nothing else, or throws {@link BrokerException}. One that is gone already is no error.
 *     The broker may still list clients that have died.
 */
public record Leftover(String kind, String name, String fullName, boolean inUse, Runnable removal) {
    /** What precedes the {@linkplain SessionContext#runId run's id} in a name. */
    public static final String MARK = "brokerbench-";

    /** One that the broker knows by the bare name. */
    public Leftover(String kind, String name, boolean inUse, Runnable removal) {
        this(kind, name, name, inUse, removal);
    }
}
