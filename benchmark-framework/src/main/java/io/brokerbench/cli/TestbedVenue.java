package io.brokerbench.cli;

import io.brokerbench.cli.StudyPlan.Turn;
import io.brokerbench.testbed.Lifecycle;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Testbed;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A study's testbeds, one after the other.
 *
 * @param agreed whether to build machines without asking
 */
record TestbedVenue(Operator operator, StudyPlan plan, boolean agreed) implements Venue {
    @Override
    public String circumstances(Turn turn) {
        return Lifecycle.conditions(turn.ground().cell());
    }

    @Override
    public String check(List<Turn> turns) {
        Set<String> problems = new LinkedHashSet<>();
        List<Rental> rentals = new ArrayList<>();
        stays(turns).forEach(stay -> InputFiles.noting(problems, () -> rentals.addAll(stay.rentals())));
        if (!problems.isEmpty()) {
            throw new BadInputException(List.copyOf(problems));
        }
        return Rental.describe(rentals);
    }

    @Override
    public void agree(List<Turn> turns, StudyFolder folder) throws IOException {
        List<TestbedStay> busy =
                stays(turns).stream().filter(TestbedStay::hasRuns).toList();
        for (TestbedStay stay : busy) {
            stay.checkState(folder);
        }
        if (!agreed && !busy.stream().allMatch(TestbedStay::isBorrowed)) {
            operator.confirm("Go ahead?");
        }
    }

    @Override
    public void run(List<Turn> turns, StudyFolder folder) throws IOException {
        for (TestbedStay stay : stays(turns)) {
            if (!operator.shell().stop().requested() && (stay.hasRuns() || (stay.isUp() && !stay.isBorrowed()))) {
                stay.run(folder);
            }
        }
    }

    /** All of the plan's, since an earlier command may have failed to remove one. Those that are up cost money, and come first. */
    private List<TestbedStay> stays(List<Turn> turns) {
        Map<Testbed, List<Turn>> byTestbed = new LinkedHashMap<>();
        plan.turns().forEach(turn -> byTestbed.putIfAbsent(turn.ground().file(), new ArrayList<>()));
        turns.forEach(turn -> byTestbed.get(turn.ground().file()).add(turn));
        return byTestbed.entrySet().stream()
                .map(each -> new TestbedStay(operator, each.getKey(), each.getValue()))
                .sorted(Comparator.comparing((TestbedStay stay) -> !stay.isUp()).thenComparing(TestbedStay::hasRuns))
                .toList();
    }
}
