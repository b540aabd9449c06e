package io.brokerbench.cli;

import io.brokerbench.coordinator.Advice;
import io.brokerbench.testbed.Order;
import io.brokerbench.testbed.Turns;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.PayloadSpec;
import io.brokerbench.workload.Testbed;
import io.brokerbench.workload.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that say what to run on a testbed. */
final class TestbedOrder {
    /** Keys of this machine, which mean nothing on a testbed. */
    private static final Pattern LOCAL_KEY =
            Pattern.compile("driver\\.local\\.(?!brokerConfig).*|driver\\.jars|payloadFile|worker\\..*");

    @Option(
            names = {"-d", "--drivers"},
            split = ",",
            paramLabel = "DRIVER.yaml",
            description =
                    "Driver files, whose addresses are replaced (default: the file's run.drivers, or one for each broker).")
    private List<Path> drivers = new ArrayList<>();

    @Parameters(index = "0", paramLabel = "TESTBED.yaml")
    private Path file;

    @Parameters(
            index = "1..*",
            paramLabel = "WORKLOAD.yaml",
            description = "Workload files (default: the file's run.workloads).")
    private List<Path> workloads = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a workload key, driver.KEY, or for a matrix testbed.KEY.")
    private List<String> assignments = new ArrayList<>();

    @Option(names = "--trials", paramLabel = "N", description = "Repeat each run, interleaved.")
    private int trials = 1;

    @Option(
            names = {"-x", "--extra"},
            description = "Two thirds of the workers consume, not half.")
    private boolean extra;

    @Option(names = "--jfr", description = "Save flight recordings of the workers and the JVM brokers.")
    private boolean profiled;

    @Mixin
    private TrustOption trust = new TrustOption();

    Path file() {
        return file;
    }

    List<String> testbedKeys() {
        return Operator.unprefixed(assignments.stream()
                .filter(each -> each.startsWith(Operator.PREFIX))
                .toList());
    }

    boolean isEmpty() {
        return drivers.isEmpty()
                && workloads.isEmpty()
                && assignments.size() == testbedKeys().size();
    }

    /**
     * Reads the files here, where a mistake costs nothing.
     *
     * @throws BadInputException with their problems
     */
    Order check(Shell shell, Testbed testbed) {
        List<Path> usualDrivers = testbed.brokers().keySet().stream()
                .map(kind -> Path.of(kind + ".yaml"))
                .toList();
        List<Path> driverFiles = firstGiven(drivers, firstGiven(testbed.drivers(), usualDrivers));
        List<Path> workloadFiles = firstGiven(workloads, testbed.workloads());
        if (workloadFiles.isEmpty()) {
            throw new BadInputException(
                    "name a workload file after the testbed's, or list some under run.workloads in it");
        }
        List<String> keys = assignments.stream()
                .filter(each -> !each.startsWith(Operator.PREFIX))
                .toList();
        InputFiles.Checked input = new InputFiles(driverFiles, keys, workloadFiles, trust).read(shell);
        Set<String> problems = new LinkedHashSet<>();
        Map<Path, String> kinds = new LinkedHashMap<>();
        Map<String, String> variables = new TreeMap<>();
        Duration length = Duration.ZERO;
        for (Pairing pairing : input.pairings()) {
            Workload workload = pairing.workload();
            kinds.put(pairing.driverPath(), pairing.driver().kind());
            variables.putAll(pairing.driver().variables());
            length = length.plus(workload.warmupDuration())
                    .plus(workload.testDuration())
                    .plus(testbed.settle());
            problems.addAll(Advice.objections(workload, pairing.driver()));
            problems.addAll(Turns.objections(testbed.brokers().keySet(), pairing.driver(), workload));
            if (workload.workerJvm().isChosen() || pairing.driver().settings().containsKey("jars")) {
                problems.add(
                        pairing.label()
                                + ": \"worker\" and \"jars\" name things on this machine, which a testbed does not get; its workers take workerJvm and workerHeap");
            }
            pairing.cell().overrides().keys().stream()
                    .filter(LOCAL_KEY.asMatchPredicate())
                    .forEach(
                            key -> problems.add(
                                    key
                                            + " cannot be set or swept on a testbed; put it in the testbed file, or a payloadFile in the workload's"));
        }
        if (!problems.isEmpty()) {
            throw new BadInputException(List.copyOf(problems));
        }
        Map<Path, Optional<Path>> payloads = new LinkedHashMap<>();
        for (int i = 0; i < workloadFiles.size(); i++) {
            payloads.put(
                    shell.installation().workloadFile(workloadFiles.get(i)),
                    input.workloads().get(i).payload() instanceof PayloadSpec.FromFile payload
                            ? Optional.of(payload.path())
                            : Optional.empty());
        }
        List<String> options = new ArrayList<>(List.of("--trials=" + trials));
        keys.forEach(each -> options.add("--set=" + each));
        Stream.of(extra ? "--extra" : null, profiled ? "--jfr" : null)
                .filter(Objects::nonNull)
                .forEach(options::add);
        return new Order(
                kinds,
                payloads,
                options,
                variables,
                Agenda.of(input.pairings(), trials).entries().size(),
                length.multipliedBy(trials));
    }

    private static List<Path> firstGiven(List<Path> given, List<Path> otherwise) {
        return given.isEmpty() ? otherwise : given;
    }
}
