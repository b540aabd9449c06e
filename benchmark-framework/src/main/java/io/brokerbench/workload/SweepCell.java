package io.brokerbench.workload;

import java.util.Map;
import java.util.stream.Collectors;

/**
 * One combination of a sweep's values. A file without a sweep has one cell.
 *
 * @param workload as if the file had these values and no sweep
 * @param overrides the command's with the swept values, under which the cell's driver files are read
 * @param swept each swept key with its value here, fit to be shown: a secret is replaced by its position
 *
 */
public record SweepCell(Workload workload, Overrides overrides, Map<String, String> swept) {
    /** The swept values, as in {@code messageSize=100, topics=2}. */
    public String label() {
        return swept.entrySet().stream()
                .map(value -> value.getKey() + "=" + value.getValue())
                .collect(Collectors.joining(", "));
    }
}
