package io.brokerbench.cli;

import io.brokerbench.testbed.Costs;
import io.brokerbench.testbed.Job;
import io.brokerbench.testbed.Lifecycle;
import io.brokerbench.testbed.Standing;
import io.brokerbench.testbed.State;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Testbed;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description = "Create the machines and set them up. Repeat it to apply a changed file.",
        sortOptions = false,
        footer = {"%nExamples:", "  testbed up --dry-run aws.yaml", "  testbed up --yes aws.yaml"})
final class TestbedUpCommand implements Callable<Integer> {
    private final Operator operator;

    @Parameters(
            paramLabel = "TESTBED.yaml",
            description = "A name that is no file here is looked up among the bundled ones.")
    private Path file;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "Override a key of the file. Later commands remember it.")
    private List<String> assignments = new ArrayList<>();

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask first.")
    private boolean agreed;

    @Option(names = "--dry-run", description = "Check the file and show the cost, and change nothing.")
    private boolean dry;

    TestbedUpCommand(Shell shell) {
        operator = new Operator(shell);
    }

    @Override
    @SuppressWarnings("try") // The lock is only held.
    public Integer call() throws IOException {
        Console console = operator.shell().console();
        List<String> overrides = Operator.unprefixed(assignments);
        Testbed testbed = operator.read(file, overrides);
        if (dry) {
            testbed.cells().forEach(cells -> console.result(Console.harmless(Costs.of(cells.get(0)))));
            return ExitCode.OK;
        }
        if (!testbed.matrix().isEmpty()) {
            throw new BadInputException(
                    file + ": this is a matrix, whose machines `testbed run` creates and removes cell by cell");
        }
        State state = State.of(testbed.name());
        Lifecycle lifecycle = operator.lifecycle(state, operator.tools());
        lifecycle.check(testbed);
        if (Job.pending(state, operator.tools()).isPresent()) {
            if (testbed.cloud().isPresent()) {
                try (FileChannel unused = state.lock()) {
                    lifecycle.admitOperator(testbed.cloud().get());
                }
            }
            throw new BadInputException(
                    (testbed.cloud().isPresent() ? "SSH is open to you, and nothing else" : "nothing")
                            + " was applied, since a benchmark is running on " + state.name()
                            + " or its results are still there; `testbed run` brings them back, and --stop ends it first");
        }
        console.note(Costs.of(testbed).strip());
        if (!agreed) {
            operator.confirm("Go ahead?");
        }
        try (FileChannel unused = state.lock()) {
            operator.pack(state, testbed);
            lifecycle.up(testbed, overrides);
        } catch (IOException | RuntimeException e) {
            int code = operator.shell().report(e);
            if (state.memo().isPresent() && testbed.cloud().isPresent()) {
                console.note("What was created stays, and costs money: `testbed up` goes on with it, and `testbed down "
                        + state.name() + "` removes it.");
            }
            return code;
        }
        Standing standing = Standing.of(state, operator.tools(), Instant.now());
        console.result(Console.harmless(standing.text()));
        return standing.sound() ? ExitCode.OK : ExitCode.FAILED;
    }
}
