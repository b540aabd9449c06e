package io.brokerbench.cli;

import io.brokerbench.result.Sentences;
import io.brokerbench.testbed.Costs;
import io.brokerbench.workload.RunLength;
import io.brokerbench.workload.Testbed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * One set of machines, for as long as a study's runs need it.
 *
 * @param openEnded whether searches or backlogs come on top
 */
record Rental(Testbed machines, int runs, RunLength length, boolean openEnded) {
    /** The price of each, and the sum of several. */
    static String describe(List<Rental> rentals) {
        StringBuilder text = new StringBuilder();
        for (Rental rental : rentals) {
            text.append(Costs.of(rental.machines))
                    .append("  " + Agenda.count(rental.runs, "run") + " there, with the set-up: "
                            + sum(List.of(rental)));
        }
        return (rentals.size() > 1 ? text.append("One after the other: " + sum(rentals)) : text)
                .toString()
                .strip();
    }

    private static String sum(List<Rental> rentals) {
        RunLength length = rentals.stream().map(Rental::length).reduce(RunLength.ZERO, RunLength::plus);
        Map<String, Double> least = costs(rentals, RunLength::shortest);
        StringBuilder text = new StringBuilder("about " + Agenda.length(length));
        costs(rentals, RunLength::longest).forEach((currency, most) -> {
            if (most > 0) {
                text.append(
                        length.isRange()
                                ? Sentences.format(" and %.2f to %.2f %s", least.get(currency), most, currency)
                                : Sentences.format(" and %.2f %s", most, currency));
            }
        });
        return text + (rentals.stream().anyMatch(Rental::openEnded) ? ", plus searches and backlogs.\n" : ".\n");
    }

    /** By currency. */
    private static Map<String, Double> costs(List<Rental> rentals, Function<RunLength, Duration> end) {
        Map<String, Double> costs = new TreeMap<>();
        rentals.forEach(each -> costs.merge(
                each.machines.tariff().currency(),
                Costs.hourly(each.machines) * (double) end.apply(each.length).toMinutes() / 60,
                Double::sum));
        return costs;
    }
}
