package io.brokerbench.cli;

import java.time.Duration;
import picocli.CommandLine;

/** {@code bin/testbed}. */
@CommandLine.Command(
        name = "testbed",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        description = "Builds a cluster from a testbed file, benchmarks it, and removes it.",
        footer = {"%nExample:", "  testbed up aws.yaml && testbed run aws.yaml; testbed down aws.yaml"})
public final class TestbedMain {
    /** Removing machines takes minutes, and must not be cut short. */
    private static final Duration PATIENCE = Duration.ofMinutes(45);

    private TestbedMain() {}

    public static void main(String[] args) {
        Shell shell = Shell.open(PATIENCE);
        CommandLine line = new CommandLine(new TestbedMain())
                .addSubcommand("up", new TestbedUpCommand(shell))
                .addSubcommand("run", new TestbedRunCommand(shell))
                .addSubcommand("status", new TestbedStatusCommand(shell))
                .addSubcommand("down", new TestbedDownCommand(shell))
                .addSubcommand("pack", new TestbedPackCommand(shell));
        shell.execute(line, args.length == 0 ? new String[] {"--help"} : args);
    }
}
