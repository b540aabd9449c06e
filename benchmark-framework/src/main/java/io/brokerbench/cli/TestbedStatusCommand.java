package io.brokerbench.cli;

import io.brokerbench.testbed.Standing;
import io.brokerbench.testbed.State;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Parameters;

@CommandLine.Command(
        description =
                "Show a testbed's machines, cost, lifetime and benchmark. With no argument, every testbed that is up.",
        footer = {"%nExamples:", "  testbed status", "  testbed status aws.yaml"})
final class TestbedStatusCommand implements Callable<Integer> {
    private final Operator operator;

    @Parameters(paramLabel = "TESTBED.yaml", arity = "0..1", description = "Its file, or its name.")
    private Path file;

    TestbedStatusCommand(Shell shell) {
        operator = new Operator(shell);
    }

    @Override
    public Integer call() throws IOException {
        List<State> states = file == null ? State.all() : List.of(operator.state(file));
        List<Standing> standings = states.stream()
                .map(state -> Standing.of(state, operator.tools(), Instant.now()))
                .toList();
        operator.shell()
                .console()
                .result(
                        standings.isEmpty()
                                ? "no testbed is up\n"
                                : Console.harmless(
                                        standings.stream().map(Standing::text).collect(Collectors.joining("\n"))));
        return standings.stream().allMatch(Standing::sound) ? ExitCode.OK : ExitCode.FAILED;
    }
}
