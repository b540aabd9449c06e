package io.brokerbench.metrics;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** A worker's measurements: a log for each thread that records, and one collector that empties them. */
public final class Recorder {
    /** A log's histograms once latencies have reached seconds, in all the tallies that it keeps. */
    private static final long BYTES_PER_LOG = 1_500_000;

    private final long maxLogs = Math.max(4, Runtime.getRuntime().maxMemory() / 8 / BYTES_PER_LOG);
    private final List<ThreadLog> logs = new CopyOnWriteArrayList<>();
    private final List<Tally> totalsByStep;

    /** Logs get this and not the recorder. Through a long-lived thread's log, it would outlive its run. */
    private final AtomicReference<Timeline> timeline = new AtomicReference<>();

    private long threads;

    @SuppressWarnings("ThreadLocalUsage") // Logs belong to one run, so they cannot be static.
    private final ThreadLocal<ThreadLog> ownLog = ThreadLocal.withInitial(this::assignLog);

    public Recorder(int steps) {
        totalsByStep = Stream.generate(Tally::new).limit(steps).toList();
    }

    public void start(Timeline started) {
        timeline.set(started);
    }

    /** Whether the load had begun at this time. */
    public boolean hasStarted(long nanos) {
        Timeline known = timeline.get();
        return known != null && nanos >= known.startNanos();
    }

    /** What all threads have recorded of each partition that got a message, by its number in the run. */
    public Map<Integer, EncodedHistograms> partitions() {
        Map<Integer, EncodedHistograms> byPartition = new TreeMap<>();
        int count = logs.stream().mapToInt(ThreadLog::partitionCount).max().orElse(0);
        Histograms sum = new Histograms();
        for (int partition = 0; partition < count; partition++) {
            sum.reset();

            for (ThreadLog log : logs) {
                log.addPartitionTo(sum, partition);
            }
            if (sum.get(Latency.PUBLISH_SERVICE).getTotalCount() > 0) {
                byPartition.put(partition, sum.encode());
            }
        }
        return byPartition;
    }

    /** The calling thread's log. */
    public ThreadLog log() {
        return ownLog.get();
    }

    /** Removes and returns what was recorded up to the end of a tick, by step. One caller at a time. */
    public List<EncodedTally> collect(long tick) {
        totalsByStep.forEach(Tally::reset);
        logs.forEach(log -> log.drainInto(totalsByStep, tick));
        return totalsByStep.stream().map(Tally::encode).toList();
    }

    /** Threads share logs only when there are so many that one each would not fit an eighth of the heap. */
    private synchronized ThreadLog assignLog() {
        if (threads < maxLogs) {
            logs.add(new ThreadLog(timeline::get));
        }
        return logs.get((int) (threads++ % maxLogs));
    }
}
