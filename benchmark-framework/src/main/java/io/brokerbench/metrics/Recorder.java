package io.brokerbench.metrics;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** A worker's measurements: a log for each thread that records, and one collector that empties them. */
public final class Recorder {
    private final Queue<ThreadLog> logs = new ConcurrentLinkedQueue<>();
    private final List<Tally> totalsByStep;
    private volatile Timeline timeline;

    @SuppressWarnings("ThreadLocalUsage") // Logs belong to one run, so they cannot be static.
    private final ThreadLocal<ThreadLog> ownLog = ThreadLocal.withInitial(() -> {
        ThreadLog log = new ThreadLog(() -> timeline);
        logs.add(log);
        return log;
    });

    public Recorder(int steps) {
        totalsByStep = Stream.generate(Tally::new).limit(steps).toList();
    }

    public int steps() {
        return totalsByStep.size();
    }

    public void start(Timeline started) {
        timeline = started;
    }

    /** The calling thread's log. */
    public ThreadLog log() {
        return ownLog.get();
    }

    /** Removes and returns what was recorded up to the end of a tick, by step. One caller at a time. */
    public List<EncodedTally> collect(long tick) {
        totalsByStep.forEach(Tally::reset);
        logs.removeIf(log -> !log.drainInto(totalsByStep, tick));
        return totalsByStep.stream().map(Tally::encode).toList();
    }
}
