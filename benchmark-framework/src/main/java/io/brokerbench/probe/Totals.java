package io.brokerbench.probe;

import io.brokerbench.usage.Measure;
import java.util.HashMap;
import java.util.Map;

/** Counters that only rise, for as long as a process is watched. Thread-safe. */
final class Totals {
    private final Map<String, Double> totals = new HashMap<>();

    synchronized void add(Measure measure, double increase) {
        totals.merge(measure.key(), Math.max(0, increase), Double::sum);
    }

    synchronized void copyTo(Map<String, Double> counters) {
        counters.putAll(totals);
    }
}
