package io.brokerbench.cli;

import io.brokerbench.cli.StudyPlan.Turn;
import io.brokerbench.coordinator.RunRequest;
import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.workload.PriceList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** This machine, on which each run starts a broker and a worker of its own. */
final class LocalVenue implements Venue {
    private final Shell shell;
    private final Launcher launcher;

    LocalVenue(Shell shell, DriverCatalog catalog, Optional<PriceList> prices) {
        this.shell = shell;
        // A worker inside this process would be cold for the first cell and warm for the last.
        WorkerOptions freshWorker = new WorkerOptions();
        freshWorker.useLocal(1);
        launcher = new Launcher(
                shell,
                catalog,
                List.of(),
                freshWorker,
                WatchOptions.Chosen.NOTHING_MORE,
                true,
                prices,
                Optional.empty());
    }

    @Override
    public String circumstances(Turn turn) {
        return launcher.circumstances() + launcher.prices().flatMap(list -> list.priceOf(""));
    }

    @Override
    public String check(List<Turn> turns) {
        RunOptions.check(turns.stream().map(turn -> turn.cell().pairing()).toList(), launcher);
        return "Brokers and load run on this machine; keep it idle meanwhile.";
    }

    @Override
    public void run(List<Turn> turns, StudyFolder folder) {
        String series = RunRequest.newRunId();
        for (int i = 0; i < turns.size() && !shell.stop().requested(); i++) {
            Turn turn = turns.get(i);
            shell.console().note("\n[" + (i + 1) + "/" + turns.size() + "] " + turn.label());
            try {
                Path name = folder.name(turn);
                folder.keep(turn, name, launcher.run(turn.cell().pairing(), name, series));
            } catch (IOException | RuntimeException e) {
                folder.miss(turn, shell.report(e), shell.describe(e));
            }
        }
    }
}
