package io.brokerbench.protocol;

import io.brokerbench.driver.Topology;
import java.util.stream.IntStream;

/**
 * Which worker runs which client. The first workers produce and the rest consume, each in turn; a
 * lone worker does both.
 */
public record Placement(int workers, int producerWorkers) {
    /**
     * Splits workers as OMB does: half produce, or a third with {@code extraConsumers}. With nothing
     * to consume all do, and with nothing to produce none.
     */
    public static Placement of(int workers, boolean extraConsumers, Topology topology) {
        if (workers == 1 || topology.consumers() == 0) {
            return new Placement(workers, workers);
        }
        if (topology.producers() == 0) {
            return new Placement(workers, 0);
        }
        return new Placement(workers, extraConsumers ? (workers + 2) / 3 : workers / 2);
    }

    /** The numbers of a worker's producers, ascending. A topic's producers have consecutive numbers. */
    public IntStream producersOf(int worker, Topology topology) {
        return worker < producerWorkers ? everyNth(worker, producerWorkers, topology.producers()) : IntStream.empty();
    }

    /** The numbers of a worker's consumers, counted by topic, then subscription, then member. */
    public IntStream consumersOf(int worker, Topology topology) {
        int first = producerWorkers == workers ? 0 : producerWorkers;
        return worker >= first ? everyNth(worker - first, workers - first, topology.consumers()) : IntStream.empty();
    }

    private static IntStream everyNth(int first, int step, long end) {
        return IntStream.range(0, Math.toIntExact((end - first + step - 1) / step))
                .map(i -> first + i * step);
    }
}
