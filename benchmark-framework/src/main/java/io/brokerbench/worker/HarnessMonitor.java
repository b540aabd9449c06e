package io.brokerbench.worker;

import io.brokerbench.load.Senders;
import io.brokerbench.metrics.HarnessUse;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the JVM's own counters, so that a result can say when the harness shaped it. */
final class HarnessMonitor {
    private final com.sun.management.OperatingSystemMXBean system =
            (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();

    /** Concurrent collectors report their cycles, which stop nothing, apart from their pauses. */
    private final List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans().stream()
            .filter(collector -> !collector.getName().endsWith("Cycles"))
            .toList();

    private final Map<Object, Long> lastReadings = new HashMap<>();

    /** The use since the call before. */
    HarnessUse sinceLast(List<Senders.Activity> senders) {
        long processNanos = increase(system, system.getProcessCpuTime());
        long senderNanos = 0;
        for (Senders.Activity sender : senders) {
            long cpuNanos = threads.getThreadCpuTime(sender.thread().getId());
            if (cpuNanos >= 0) {
                senderNanos = Math.max(senderNanos, increase(sender.thread(), cpuNanos - sender.spunNanos()));
            }
        }
        long pauseMillis = 0;
        long longestMillis = 0;
        for (GarbageCollectorMXBean collector : collectors) {
            long millis = increase(collector, collector.getCollectionTime());
            long count = increase(collector.getName(), collector.getCollectionCount());
            pauseMillis += millis;
            // The mean of a tick's pauses: the counters keep no maximum, and it is never more than that.
            longestMillis = Math.max(longestMillis, count == 0 ? 0 : millis / count);
        }
        int cores = Runtime.getRuntime().availableProcessors();
        return new HarnessUse(processNanos / cores / 1_000_000, senderNanos / 1_000_000, pauseMillis, longestMillis);
    }

    private long increase(Object counter, long reading) {
        Long last = lastReadings.put(counter, reading);
        return last == null ? 0 : Math.max(0, reading - last);
    }
}
