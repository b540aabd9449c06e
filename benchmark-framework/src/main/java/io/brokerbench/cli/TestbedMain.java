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
                .addSubcommand(
                        "up",
                        withExamples(
                                new TestbedUpCommand(shell),
                                "testbed up --dry-run aws.yaml",
                                "testbed up --yes aws.yaml"))
                .addSubcommand(
                        "run",
                        withExamples(
                                new TestbedRunCommand(shell),
                                "testbed run aws.yaml",
                                "testbed run aws.yaml -d kafka-fsync.yaml --trials 3 cluster-200k.yaml"))
                .addSubcommand(
                        "status",
                        withExamples(new TestbedStatusCommand(shell), "testbed status", "testbed status aws.yaml"))
                .addSubcommand(
                        "down",
                        withExamples(
                                new TestbedDownCommand(shell),
                                "testbed down aws.yaml",
                                "testbed down --yes --discard-results aws.yaml"))
                .addSubcommand("pack", new TestbedPackCommand(shell));
    }

    private static CommandLine withExamples(Object command, String first, String second) {
        CommandLine line = new CommandLine(command);
        line.getCommandSpec().usageMessage().footer("%nExamples:", "  " + first, "  " + second);
        return line;
    }
}
