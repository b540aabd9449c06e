package io.brokerbench.workload;

/** What {@code producerRate} asks for. */
public sealed interface Rate {
    /** An open-loop schedule of so many messages a second over all producers. */
    record Fixed(double perSecond) implements Rate {}

    /** A closed loop, as fast as the broker takes messages: {@code producerRate: max}. */
    record Max() implements Rate {}

    /** A search for the highest sustainable rate: {@code producerRate: 0}. */
    record Search() implements Rate {}
}
