package io.brokerbench.cli;

import io.brokerbench.cli.StudyPlan.Turn;
import io.brokerbench.testbed.Lifecycle;
import io.brokerbench.workload.BadInputException;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A study's testbeds, one after the other.
 *
 * @param agreed whether to build machines without asking
 */
record TestbedVenue(Operator operator, boolean agreed) implements Venue {
    @Override
    public String circumstances(Turn turn) {
        return Lifecycle.conditions(turn.cell().ground().orElseThrow().cell());
    }

    @Override
    public String check(List<Turn> turns) {
        Set<String> problems = new LinkedHashSet<>();
        StringBuilder costs = new StringBuilder();
        for (TestbedStay stay : stays(turns)) {
            InputFiles.noting(problems, () -> costs.append(stay.costs()));
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(List.copyOf(problems));
        }
        return costs.toString().strip();
    }

    @Override
    public void run(List<Turn> turns, StudyFolder folder) throws IOException {
        List<TestbedStay> stays = stays(turns);
        for (TestbedStay stay : stays) {
            stay.checkState(folder);
        }
        if (!agreed && !stays.stream().allMatch(TestbedStay::isBorrowed)) {
            operator.confirm("Go ahead?");
        }
        for (TestbedStay stay : stays) {
            if (!operator.shell().stop().requested()) {
                stay.run(folder);
            }
        }
    }

    /** A testbed that is up comes first, since it costs money. */
    private List<TestbedStay> stays(List<Turn> turns) {
        return turns.stream()
                .collect(Collectors.groupingBy(
                        turn -> turn.cell().ground().orElseThrow().file(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(own -> new TestbedStay(operator, own))
                .sorted(Comparator.comparing(stay -> !stay.isUp()))
                .toList();
    }
}
