package io.brokerbench.workload;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What {@code producerRate}, or a key in its place, asks for. */
public sealed interface Rate {
    double LOWEST = 0.001;
    double HIGHEST = 1e9;

    /** An open-loop schedule of so many messages a second over all producers. */
    record Fixed(double perSecond) implements Rate {}

    /** Each of these rates for an equal part of the window. */
    record Steps(List<Double> perSecond) implements Rate {}

    /** A rate that changes evenly over the window. */
    record Ramp(double fromPerSecond, double toPerSecond) implements Rate {}

    /** A closed loop, as fast as the broker takes messages: {@code producerRate: max}. */
    record Max() implements Rate {}

    /** A search for the highest sustainable rate: {@code producerRate: 0}. */
    record Search(double startRate, Optional<Duration> stepDuration) implements Rate {
        /** Below this a short step has too few messages to judge. */
        public static final double LOWEST_STEP = 2;
    }
}
