package io.brokerbench.compare;

import io.brokerbench.result.Stored;
import io.brokerbench.result.Summary;
import io.brokerbench.workload.Price;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a setup gives for its price.
 *
 * @param jvm the broker's
 * @param perGib null without a message size
 */
public record Value(
        Setup setup,
        Price price,
        String jvm,
        double crossZonePerHour,
        double perHour,
        Estimate messagesPerCent,
        Double perGib) {
    /** Those that have a price and published something, best first within each currency. */
    public static List<Value> ranked(List<Setup> setups) {
        return setups.stream()
                .flatMap(setup -> setup.typical().price().flatMap(price -> of(setup, price)).stream())
                .sorted(Comparator.comparing((Value value) -> value.price().currency())
                        .thenComparing(value -> -value.messagesPerCent().mean()))
                .toList();
    }

    private static Optional<Value> of(Setup setup, Price price) {
        List<Summary> trials = setup.finished().stream().map(Stored::summary).toList();
        double mibPerSecond =
                trials.stream().mapToDouble(Summary::publishMiBPerSec).average().orElse(0);
        if (mibPerSecond == 0 || Double.isNaN(price.perHour(mibPerSecond))) {
            return Optional.empty();
        }
        return Optional.of(new Value(
                setup,
                price,
                Conditions.of(setup.typical()).getOrDefault(Conditions.BROKER_JVM, "not known"),
                price.crossZonePerHour(mibPerSecond),
                price.perHour(mibPerSecond),
                Estimate.of(trials.stream()
                        .mapToDouble(trial -> price.messagesPerCent(trial.publishRate(), trial.publishMiBPerSec()))
                        .toArray()),
                Double.isNaN(mibPerSecond) ? null : price.perGib(mibPerSecond)));
    }
}
