package io.brokerbench.result;

import io.brokerbench.usage.DeviceLoads;
import io.brokerbench.usage.Measure;
import io.brokerbench.usage.Source;
import io.brokerbench.usage.Usage;
import io.brokerbench.workload.Percentage;
import io.brokerbench.workload.ResourceLimit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Holds the brokers' machines to a run's thresholds. */
final class ResourceBounds {
    /** The time constant of the kernel's load average. */
    private static final double LOAD_SECONDS = 60;

    private final List<Source> sources;
    private final List<Interval> window;
    private final Usage usage;

    private record Use(String where, double value) {}

    ResourceBounds(List<Source> sources, List<Interval> window) {
        this.sources = sources;
        this.window = window;
        this.usage = Interval.usageOf(window);
    }

    /** How the worst machine missed a limit, if one did. One that was not read cannot be said to have kept it. */
    Optional<String> miss(ResourceLimit limit) {
        String key = limit.resource().key();
        List<Use> all = new ArrayList<>();
        for (Source host : Source.brokerHosts(sources)) {
            List<Use> uses = Interval.cover(window, host) ? uses(limit.resource(), host) : List.of();
            if (uses.isEmpty()) {
                return Optional.of(key + " has too few readings of " + host.label() + " to judge by");
            }
            all.addAll(uses);
        }
        return all.stream()
                .max(Comparator.comparingDouble(Use::value))
                .filter(use -> use.value() > limit.limit())
                .map(use -> limit.resource() == ResourceLimit.Resource.LOAD
                        ? Sentences.format(
                                "%s was %.2f on %s, over its limit of %.2f",
                                key, use.value(), use.where(), limit.limit())
                        : Sentences.format(
                                "%s was %.1f%% on %s, over its limit of %s",
                                key, use.value() * 100, use.where(), Percentage.format(limit.limit())));
    }

    private List<Use> uses(ResourceLimit.Resource resource, Source host) {
        return switch (resource) {
            case CPU -> List.of(new Use(host.label(), new Strains(sources, window).busy(host)));
            case LOAD -> List.of(new Use(host.label(), load(host) / host.facts().machineCores()));
            case DISK ->
                DeviceLoads.disks(host, usage).stream()
                        .map(disk -> new Use(disk.name() + " of " + host.label(), disk.busy()))
                        .toList();
            case NETWORK ->
                DeviceLoads.flowsAsStated(host, usage).stream()
                        .filter(flow -> flow.limitBytes() > 0)
                        .map(flow -> new Use(flow.name() + " of " + host.label(), flow.share()))
                        .toList();
        };
    }

    /** The load average trails the truth by a minute, and would charge a step with the one before. Its slope undoes that. */
    private double load(Source host) {
        List<Interval> read = window.stream()
                .filter(each -> each.usage().level(host, Measure.LOAD.key()).isPresent())
                .toList();
        if (read.size() < 2) {
            return usage.mean(host, Measure.LOAD);
        }
        Interval first = read.get(0);
        Interval last = read.get(read.size() - 1);
        double seconds =
                (double) (last.startMicros() - first.startMicros()) / 1e6 + (last.seconds() - first.seconds()) / 2;
        double rise = last.usage().mean(host, Measure.LOAD) - first.usage().mean(host, Measure.LOAD);
        return Math.max(0, usage.mean(host, Measure.LOAD) + LOAD_SECONDS * rise / seconds);
    }
}
