package io.brokerbench.workload;

import java.time.Duration;

/** The least and the most time that some runs take. They differ where a warm-up ends by itself. */
public record RunLength(Duration shortest, Duration longest) {
    public static final RunLength ZERO = new RunLength(Duration.ZERO, Duration.ZERO);

    /** The warm-up and the window. A peak search or a backlog comes on top. */
    public static RunLength of(Workload workload) {
        return new RunLength(workload.warmup().shortest(), workload.warmup().length()).plus(workload.testDuration());
    }

    public RunLength plus(RunLength other) {
        return new RunLength(shortest.plus(other.shortest), longest.plus(other.longest));
    }

    public RunLength plus(Duration fixed) {
        return new RunLength(shortest.plus(fixed), longest.plus(fixed));
    }

    public RunLength times(int count) {
        return new RunLength(shortest.multipliedBy(count), longest.multipliedBy(count));
    }

    public boolean isRange() {
        return !shortest.equals(longest);
    }
}
