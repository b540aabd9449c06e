package io.brokerbench.workload;

import io.brokerbench.driver.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A checked workload file with its overrides and defaults applied.
 *
 * @param stamped whether messages carry the stamp: not under {@code stamp: none} or 32 bytes
 * @param sampleRate the length of a reporting interval, if the file chose one
 * @param sweep the values to try for each swept key
 * @param settings every key with its resolved value, as plain JSON values in a fixed order, with no
 *     file path in them
 * @param warnings what the user should know about the file, each with its file and line
 */
public record Workload(
        String name,
        Topology topology,
        KeySpec keys,
        PayloadSpec payload,
        boolean stamped,
        Rate rate,
        Arrivals arrivals,
        Sending sending,
        Duration warmupDuration,
        Duration testDuration,
        Duration drainTimeout,
        Optional<Duration> sampleRate,
        Optional<Backlog> backlog,
        Thresholds thresholds,
        FailureLimits failureLimits,
        Map<String, List<String>> sweep,
        Map<String, Object> settings,
        List<String> warnings) {

    /** A backlog to build with the consumers paused, and the share of it that counts as drained. */
    public record Backlog(long bytes, double drainRatio) {}
}
