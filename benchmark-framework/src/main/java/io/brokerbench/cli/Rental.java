package io.brokerbench.cli;

import io.brokerbench.result.Sentences;
import io.brokerbench.testbed.Costs;
import io.brokerbench.workload.Testbed;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One set of machines, for as long as a study's runs need it.
 *
 * @param openEnded whether searches or backlogs come on top
 */
record Rental(Testbed machines, int runs, Duration length, boolean openEnded) {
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
        Map<String, Double> costs = new TreeMap<>();
        rentals.forEach(each -> costs.merge(
                each.machines.tariff().currency(),
                Costs.hourly(each.machines) * (double) each.length.toMinutes() / 60,
                Double::sum));
        costs.values().removeIf(cost -> cost == 0);
        StringBuilder text = new StringBuilder(rentals.stream().anyMatch(Rental::openEnded) ? "over " : "about ");
        text.append(Agenda.length(rentals.stream().map(Rental::length).reduce(Duration.ZERO, Duration::plus)));
        costs.forEach((currency, cost) -> text.append(Sentences.format(" and %.2f %s", cost, currency)));
        return text + ".\n";
    }
}
