package io.brokerbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.sim.SimDriver;
import io.brokerbench.workload.DriverFile;
import io.brokerbench.workload.Overrides;
import io.brokerbench.workload.SampleFiles;
import io.brokerbench.workload.SweepCell;
import io.brokerbench.workload.WorkloadReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgendaTest {
    private static final String LOAD = "messageSize: 100\nproducerRate: 10\nwarmupDuration: 10s\ntestDuration: 30s\n";

    private SampleFiles files;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        files = new SampleFiles(folder);
    }

    @Test
    void trialsAreInterleavedAndEverySecondRoundGoesBackwards() {
        Agenda agenda = Agenda.of(List.of(pairing(LOAD, "a", "name: a"), pairing(LOAD, "b", "name: b")), 3);

        assertThat(agenda.entries())
                .extracting(entry -> entry.pairing().driver().name() + entry.trial())
                .containsExactly("a1", "b1", "b2", "a2", "a3", "b3");
        assertThat(agenda.plan(Map.of())).contains("6 runs (1 cell, 2 drivers, 3 trials)", "duration: 4 min 0 s");
        assertThat(agenda.plan(Map.of(agenda.entries().get(0), Path.of("r.json"))))
                .contains("load on a, trial 1: reusing r.json", "duration: 3 min 20 s");
    }

    @Test
    void groupsFollowTheSettingsAndNotTheName() {
        List<Pairing> pairings = List.of(
                pairing(LOAD, "a", "delay: 1ms"),
                pairing(LOAD, "b", "delay: 2ms"),
                pairing(LOAD, "c", "delay: 1000us"));

        assertThat(Agenda.of(pairings, 2).groups(Map.of()))
                .extracting(group -> group.driver() + " x" + group.planned())
                .containsExactly("sim (a.yaml) x4", "sim (b.yaml) x2");
    }

    @Test
    void thePlanSaysThatAPeakSearchHasNoKnownLength() {
        Pairing search = pairing(LOAD.replace("producerRate: 10", "producerRate: 0"), "a", "");

        assertThat(Agenda.of(List.of(search), 2).plan(Map.of())).contains("peak search is not known in advance");
    }

    @Test
    void noTrialsAreRefused() {
        assertThat(files.problems(() -> Agenda.of(List.of(), 0)))
                .containsExactly("--trials must be from 1 to 100, not 0");
    }

    @Test
    void aCellsNameShowsItsValuesAndFitsAFileSystem() {
        OutputNames names = new OutputNames(Path.of("r.json"), true);
        Map<String, String> many = new TreeMap<>();
        IntStream.range(0, 30).forEach(i -> many.put("key" + i, "../".repeat(50)));

        assertThat(names.next("w", "d", Map.of("driver.producerConfig.batch.size", "1024"), OptionalInt.of(2)))
                .isEqualTo(Path.of("r-w-d-batch.size-1024-trial-2.json"));
        assertThat(names.next("w".repeat(300), "d".repeat(300), many, OptionalInt.empty())
                        .toString())
                .hasSizeLessThan(200)
                .doesNotContain("/");
    }

    @Test
    void aReusedResultKeepsItsName() {
        OutputNames names = new OutputNames(Path.of("r.json"), true);
        names.keep(Path.of("r-w-d.json"));

        assertThat(names.next("w", "d")).isEqualTo(Path.of("r-w-d-2.json"));
    }

    private Pairing pairing(String workload, String driverFile, String keys) {
        SweepCell cell = WorkloadReader.cells(files.write("load.yaml", workload), Overrides.none())
                .get(0);
        Path path = files.write(driverFile + ".yaml", "driver: sim\n" + keys);
        return new Pairing(
                cell,
                path,
                DriverFile.ofKind("sim"),
                DriverCatalog.of(new SimDriver()).load(DriverFile.read(path, cell.overrides())));
    }
}
