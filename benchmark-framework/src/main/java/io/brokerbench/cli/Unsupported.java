package io.brokerbench.cli;

import io.brokerbench.workload.Workload;
import java.util.ArrayList;
import java.util.List;

/** Keys that are read and checked, and that this version cannot run. */
final class Unsupported {
    private Unsupported() {}

    static List<String> in(Workload workload) {
        List<String> problems = new ArrayList<>();
        String name = "workload \"" + workload.name() + "\": this version cannot run ";

        if (workload.backlog().isPresent()) {
            problems.add(name + "a backlog test; set consumerBacklogSizeGB to 0");
        }
        return problems;
    }
}
