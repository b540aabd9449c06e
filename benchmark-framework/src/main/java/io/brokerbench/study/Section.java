package io.brokerbench.study;

import io.brokerbench.compare.Setup;
import io.brokerbench.workload.Study;
import java.util.List;

/**
 * An experiment as it was run.
 *
 * @param trials how many each cell was to have
 * @param cells none if it was skipped
 * @param changes the settings that are not those of the study at full size
 */
public record Section(Study.Experiment experiment, int trials, List<Cell> cells, List<Change> changes) {
    public List<Setup> setups() {
        return cells.stream().flatMap(cell -> cell.setup().stream()).toList();
    }
}
