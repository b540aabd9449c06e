package io.brokerbench.result;

/** What a result file holds: one of our runs, or one of OMB's. */
public sealed interface Stored permits Result, OmbResult {
    String workload();

    String driver();

    Summary summary();

    /** Whether it measured its whole window, whatever its checks said. */
    default boolean finished() {
        return summary().verdict() != Verdict.FAILED && summary().verdict() != Verdict.INTERRUPTED;
    }
}
