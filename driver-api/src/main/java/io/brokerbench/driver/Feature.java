package io.brokerbench.driver;

/**
 * What a workload can ask of a driver beyond publishing and subscribing. A driver says in {@link
 * ConfiguredDriver#objectionTo} which it offers, and learns from {@link SessionContext#uses} which a run needs.
 */
public enum Feature {
    /** Consumers are {@linkplain Consumer#pause paused}, and the broker keeps their messages meanwhile. */
    BACKLOG,

    /**
     * Listeners take their time over each message. One that waits must hold up no other consumer and no
     * producer, must not cost its consumer its place in the subscription, and must leave the messages behind
     * it in the broker, apart from a bounded prefetch.
     */
    SLOW_CONSUMERS,

    /** The topics are {@linkplain TopicSpec#existing someone else's}; see {@link Session#partitionsOf}. */
    EXISTING_TOPICS,

    /**
     * Nodes of the broker are killed, restarted and paused on purpose. A broken connection must then not end the
     * run: sends fail or wait, and producers and consumers carry on once a node answers, the consumers from
     * where the broker remembers them.
     */
    BROKER_FAULTS
}
