package io.brokerbench.compare;

import io.brokerbench.workload.Price;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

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
    /** Those that may be ranked, best first within each currency. */
    public static List<Value> ranked(List<Setup> setups) {
        return among(setups).stream().filter(Value::isRanked).toList();
    }

    /** All that have a price and a rate to price. Within each currency, those that are not ranked come last. */
    public static List<Value> among(List<Setup> setups) {
        return setups.stream()
                .flatMap(setup -> setup.typical().price().flatMap(price -> of(setup, price)).stream())
                .sorted(Comparator.comparing((Value value) -> value.price().currency())
                        .thenComparing(value -> !value.isRanked())
                        .thenComparing(value -> -value.messagesPerCent().mean()))
                .toList();
    }

    public boolean isRanked() {
        return Exclusion.fromWinning(setup).isEmpty();
    }

    private static Optional<Value> of(Setup setup, Price price) {
        double mibPerSecond = DoubleStream.of(
                        setup.values(trial -> trial.judged().publishMiBPerSec()))
                .average()
                .orElse(0);
        if (mibPerSecond == 0 || Double.isNaN(price.perHour(mibPerSecond))) {
            return Optional.empty();
        }
        return Optional.of(new Value(
                setup,
                price,
                Conditions.of(setup.typical()).getOrDefault(Conditions.BROKER_JVM, "not known"),
                price.crossZonePerHour(mibPerSecond),
                price.perHour(mibPerSecond),
                Estimate.of(setup.values(trial -> price.messagesPerCent(
                        trial.judged().publishRate(), trial.judged().publishMiBPerSec()))),
                Double.isNaN(mibPerSecond) ? null : price.perGib(mibPerSecond)));
    }
}
