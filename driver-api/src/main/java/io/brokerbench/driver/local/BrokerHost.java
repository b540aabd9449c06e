package io.brokerbench.driver.local;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/**
 * This machine, as a recipe sees it. Processes and files made through it go when the run ends, also
 * when the coordinator is killed. Failures are {@link io.brokerbench.driver.BrokerException}s that
 * name the process's log.
 */
public interface BrokerHost {
    /** An empty temporary folder for configuration and data. */
    Path directory();

    /** The first of {@code count} consecutive loopback ports that are free and not yet handed out. */
    int freePorts(int count);

    /**
     * The class path of Maven artifacts with their runtime dependencies, fetched once and cached.
     *
     * @param artifacts {@code group:artifact:version} each
     * @param boms POMs, in the same form, whose managed versions apply
     */
    List<Path> fetch(List<String> artifacts, List<String> boms);

    /** The start of a command line that runs a JVM on a class path; add options and the main class. */
    List<String> java(List<Path> classPath);

    /** Runs a set-up command to its end. */
    void run(String name, List<String> command, Map<String, String> environment);

    /** Starts one of the broker's processes. The name is unique and names its log. */
    void start(String name, List<String> command, Map<String, String> environment);

    /** Polls until {@code ready} holds. Fails at once if a started process exits meanwhile. */
    void await(String what, Duration timeout, BooleanSupplier ready);
}
