package io.brokerbench.cli;

import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.plugin.LoadedDriver;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.DriverFile;
import io.brokerbench.workload.Overrides;
import io.brokerbench.workload.Workload;
import io.brokerbench.workload.WorkloadReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that name driver and workload files, shared by {@code run} and {@code validate}. */
final class InputFiles {
    @Option(
            names = {"-d", "--drivers"},
            split = ",",
            paramLabel = "DRIVER.yaml",
            description = "Driver files. A name that is no file here is looked up among the bundled ones.")
    private List<Path> driverPaths = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a workload key, or a driver key as driver.KEY.")
    private List<String> assignments = new ArrayList<>();

    @Parameters(paramLabel = "WORKLOAD.yaml", description = "Workload files.")
    private List<Path> workloadPaths = new ArrayList<>();

    /** A driver with the file that it came from, which is read again to point it at a local broker. */
    record DriverChoice(Path path, LoadedDriver driver) {}

    record Checked(List<DriverChoice> drivers, List<Workload> workloads, Overrides overrides, DriverCatalog catalog) {}

    /** Reads all files, and reports the problems of all of them at once. */
    Checked read(Shell shell) {
        Installation installation = shell.installation();
        Overrides overrides = Overrides.parse(assignments);
        DriverCatalog catalog = shell.drivers();
        Set<String> problems = new LinkedHashSet<>();
        List<DriverChoice> drivers = readEach(driverPaths, problems, given -> {
            Path path = installation.driverFile(given);
            return new DriverChoice(
                    path, shell.stop().interruptibly(() -> catalog.load(DriverFile.read(path, overrides))));
        });
        List<Workload> workloads = readEach(
                workloadPaths, problems, given -> WorkloadReader.read(installation.workloadFile(given), overrides));
        if (!problems.isEmpty()) {
            throw new BadInputException(List.copyOf(problems));
        }
        return new Checked(drivers, workloads, overrides, catalog);
    }

    private static <T> List<T> readEach(List<Path> paths, Set<String> problems, Function<Path, T> reader) {
        List<T> read = new ArrayList<>();
        for (Path path : paths) {
            try {
                read.add(reader.apply(path));
            } catch (BadInputException e) {
                problems.add(e.getMessage());
            }
        }
        return read;
    }
}
