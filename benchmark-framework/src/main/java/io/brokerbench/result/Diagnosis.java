package io.brokerbench.result;

import com.fasterxml.jackson.annotation.JsonValue;
import io.brokerbench.usage.Source;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What limited a run, as far as it was watched.
 *
 * @param limit the most saturated resource
 * @param limiting whether the load wanted more than it got. If not, a saturated resource only leaves no room.
 * @param source the name of the busiest resource's source, also if none was saturated
 * @param utilisation of that resource, from 0 to 1
 */
public record Diagnosis(Limit limit, boolean limiting, String source, double utilisation, String sentence) {
    /** The kernel counts CPU time too coarsely for a shorter window. */
    private static final long SHORTEST_MICROS = 1_000_000;

    /** A kind of resource. */
    public enum Limit {
        NONE,
        LOAD_GENERATOR,
        /** That of a machine with both a broker and workers. */
        SHARED_CPU,
        BROKER_CPU,
        BROKER_GC,
        BROKER_DISK,
        MEMORY,
        NETWORK;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public Diagnosis {
        Objects.requireNonNull(limit, "limit");
        Objects.requireNonNull(sentence, "sentence");
    }

    /** Null if too little was read. */
    static Diagnosis of(
            RunDescription run, BrokerDescription broker, List<Interval> intervals, Outcome outcome, boolean limiting) {
        List<Interval> window = Stage.heaviest(run.rateShape(), Interval.window(intervals));
        if (Interval.sum(window, Interval::lengthMicros) < SHORTEST_MICROS) {
            return null;
        }
        List<Strain> strains = new Strains(run.sources(), window)
                .all().stream()
                        .sorted(Comparator.comparingDouble(Strain::severity).reversed())
                        .toList();
        if (strains.isEmpty()) {
            return null;
        }
        Strain worst = strains.get(0);
        String sentence;
        if (worst.saturated()) {
            Set<Limit> named = new HashSet<>(Set.of(worst.limit()));
            sentence = (limiting ? "Limited by " : "The load was carried, with little to spare in ") + worst.describe()
                    + "."
                    + (worst.advice().isEmpty() ? "" : " " + worst.advice())
                    + strains.stream()
                            .filter(other -> other.saturated() && named.add(other.limit()))
                            .map(other -> " Also saturated: " + other.describe() + ".")
                            .collect(Collectors.joining());
        } else {
            sentence = "Nothing measured was saturated. The busiest was " + worst.describe() + ".";
        }
        return new Diagnosis(
                worst.saturated() ? worst.limit() : Limit.NONE,
                limiting,
                worst.source().name(),
                Math.rint(worst.share() * 1e3) / 1e3,
                sentence + blindSpot(run, broker, window));
    }

    private static String blindSpot(RunDescription run, BrokerDescription broker, List<Interval> window) {
        List<Source> hosts = Source.brokerHosts(run.sources());
        if (hosts.isEmpty()) {
            return broker.simulated() ? "" : " The broker's machines were not watched; name them with --observers.";
        }
        String missed = hosts.stream()
                .filter(host -> !Interval.cover(window, host))
                .map(Source::label)
                .collect(Collectors.joining(", "));
        return missed.isEmpty() ? "" : " Too little was read of " + missed + " to judge by.";
    }

    /** The diagnosis of a search: that of the lowest rate above the peak that did not hold. Null if there is none. */
    public static Diagnosis ofSearch(List<SearchStep> steps, double peakRate) {
        return SearchStep.nextAbove(steps, peakRate)
                .filter(step -> step.summary().diagnosis() != null)
                .map(step -> {
                    Diagnosis own = step.summary().diagnosis();
                    return new Diagnosis(
                            own.limit,
                            own.limiting,
                            own.source,
                            own.utilisation,
                            Sentences.format(
                                    "At %,.0f msg/s, the next rate up: %s %s",
                                    step.summary().targetRate(), step.objection(), own.sentence));
                })
                .orElse(null);
    }
}
