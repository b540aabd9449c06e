package io.brokerbench.compare;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The setups that differ only in their rate. In a headline they are one, which stands at the highest rate that it held.
 *
 * @param label users' text that tells it from the others
 */
public record Contender(String label, List<Setup> setups) {
    /** In the order given. Where no rate was varied, each setup is one, under its own label. */
    public static List<Contender> among(List<Setup> setups) {
        Map<Object, List<List<Setup>>> byConditions = new HashMap<>();
        List<List<Setup>> groups = new ArrayList<>();
        for (Setup setup : setups) {
            Map<String, String> rest = Conditions.of(setup.typical());
            rest.keySet().removeAll(Conditions.RATE_KEYS);
            List<List<Setup>> alike =
                    byConditions.computeIfAbsent(List.of(rest, setup.typical().folder()), unused -> new ArrayList<>());
            Optional<List<Setup>> open = alike.stream()
                    .filter(group ->
                            group.stream().noneMatch(other -> rate(other).equals(rate(setup))))
                    .findFirst();
            if (open.isPresent()) {
                open.get().add(setup);
            } else {
                List<Setup> group = new ArrayList<>(List.of(setup));
                alike.add(group);
                groups.add(group);
            }
        }
        List<String> labels = groups.size() == setups.size()
                ? setups.stream().map(Setup::label).toList()
                : Labels.of(
                        groups.stream()
                                .map(group -> new Contender("", group)
                                        .best(Metric.PUBLISH_RATE)
                                        .orElse(group.get(0))
                                        .typical())
                                .toList(),
                        Conditions.RATE_KEYS);
        return IntStream.range(0, groups.size())
                .mapToObj(i -> new Contender(labels.get(i), List.copyOf(groups.get(i))))
                .toList();
    }

    /** Its setup with the highest such rate among those that may win, under this contender's label. */
    public Optional<Setup> best(Metric rate) {
        return setups.stream()
                .filter(setup -> Exclusion.fromWinning(setup).isEmpty())
                .max(Comparator.comparingDouble(
                        setup -> setup.estimate(rate).map(Estimate::mean).orElse(0.0)))
                .map(setup -> new Setup(setup.number(), label, setup.trials()));
    }

    private static List<String> rate(Setup setup) {
        Map<String, String> settings = Conditions.settings(setup.typical());
        return Arrays.asList(settings.get("producerRate"), settings.get("burstEvery"));
    }
}
