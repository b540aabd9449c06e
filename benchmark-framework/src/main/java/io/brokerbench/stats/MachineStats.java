package io.brokerbench.stats;

import io.brokerbench.protocol.Machine;
import io.brokerbench.usage.Measure;
import io.brokerbench.worker.LocalMachine;
import io.prometheus.metrics.model.registry.MultiCollector;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The readings that a run takes of a machine and its processes, at each scrape. */
record MachineStats(LocalMachine machine) implements MultiCollector {
    private static final long RECENT_NANOS = 15_000_000_000L;

    @Override
    public MetricSnapshots collect() {
        long since = System.nanoTime() - RECENT_NANOS;
        Machine.Query all = new Machine.Query(
                true, machine.processNames().stream().collect(Collectors.toMap(name -> name, name -> since)));
        Map<Measure, Map<Labels, Double>> points = new EnumMap<>(Measure.class);
        machine.read(all).readings().forEach((process, readings) -> Stream.of(readings.counters(), readings.gauges())
                .forEach(values -> values.forEach(
                        (key, value) -> points.computeIfAbsent(Measure.of(key).orElseThrow(), unused -> new HashMap<>())
                                .put(labels(process, key), value))));
        return new MetricSnapshots(points.entrySet().stream()
                .map(each -> metric(each.getKey(), each.getValue()))
                .toList());
    }

    private static Labels labels(String process, String key) {
        int mark = key.indexOf(Measure.DEVICE_MARK);
        if (mark >= 0) {
            return Labels.of("device", key.substring(mark + 1));
        }
        return process.equals(Machine.Snapshot.HOST) ? Labels.EMPTY : Labels.of("process", process);
    }

    private static MetricSnapshot metric(Measure measure, Map<Labels, Double> points) {
        String name = StatsServer.PREFIX + measure.metric();
        if (measure.type() == Measure.Type.GAUGE) {
            GaugeSnapshot.Builder gauge = GaugeSnapshot.builder().name(name).help(measure.help());
            points.forEach((labels, value) -> gauge.dataPoint(GaugeSnapshot.GaugeDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value)
                    .build()));
            return gauge.build();
        }
        CounterSnapshot.Builder counter = CounterSnapshot.builder().name(name).help(measure.help());
        points.forEach((labels, value) -> counter.dataPoint(CounterSnapshot.CounterDataPointSnapshot.builder()
                .labels(labels)
                .value(value)
                .build()));
        return counter.build();
    }
}
