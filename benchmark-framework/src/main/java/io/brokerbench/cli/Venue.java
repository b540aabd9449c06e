package io.brokerbench.cli;

import io.brokerbench.cli.StudyPlan.Turn;
import io.brokerbench.workload.BadInputException;
import java.io.IOException;
import java.util.List;

/** Where a study's runs take place. */
interface Venue {
    /** What shapes a run and is not in its settings. */
    String circumstances(Turn turn);

    /**
     * Checks what these runs need of it, without starting or asking anything, and returns what it has to say of them.
     *
     * @throws BadInputException if one of them cannot take place
     */
    String check(List<Turn> turns);

    /** Makes the runs. One that fails does not stop the later ones. */
    void run(List<Turn> turns, StudyFolder folder) throws IOException;
}
