package io.brokerbench.cli;

import picocli.CommandLine;

/** {@code bin/testbed}. */
@CommandLine.Command(
        name = "testbed",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        description = "Builds a cluster from a testbed file, benchmarks it, and removes it.",
        footer = {
            "%nExamples:",
            "  testbed up aws.yaml",
            "  testbed run aws.yaml workloads/cluster-200k.yaml",
            "  testbed down aws.yaml"
        })
public final class TestbedMain {
    private TestbedMain() {}

    public static void main(String[] args) {
        Shell shell = Shell.open(Operator.PATIENCE);
        shell.execute(commandLine(shell), args.length == 0 ? new String[] {"--help"} : args);
    }

    static CommandLine commandLine(Shell shell) {
        return new CommandLine(new TestbedMain())
                .addSubcommand("up", new TestbedUpCommand(shell))
                .addSubcommand("run", new TestbedRunCommand(shell))
                .addSubcommand("status", new TestbedStatusCommand(shell))
                .addSubcommand("down", new TestbedDownCommand(shell))
                .addSubcommand("pack", new TestbedPackCommand(shell));
    }
}
