package io.brokerbench.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;

/** {@code bin/benchmark}. A command line that names no command is a run, as in OMB. */
@CommandLine.Command(
        name = "benchmark",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        description = "Benchmarks message brokers. With no command, it runs.",
        footer = {"%nExample:", "  benchmark --drivers kafka.yaml workloads/1-topic-100-partitions.yaml"})
public final class Main {
    private static final Set<String> ABOUT = Set.of("-h", "--help", "-V", "--version");

    private Main() {}

    public static void main(String[] args) {
        Shell shell = Shell.open();
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("run", () -> new RunCommand(shell));
        commands.put("validate", () -> new ValidateCommand(shell));
        commands.put("show", () -> new ShowCommand(shell));
        commands.put("report", () -> new ReportCommand(shell));
        commands.put("compare", () -> new CompareCommand(shell));
        commands.put("verify", () -> new VerifyCommand(shell));
        commands.put("rerun", () -> new RerunCommand(shell));
        commands.put("export", () -> new ExportCommand(shell));
        commands.put("calibrate", () -> new CalibrateCommand(shell));
        commands.put("doctor", () -> new DoctorCommand(shell));
        commands.put("cleanup", () -> new CleanupCommand(shell));
        commands.put("broker", () -> new BrokerCommand(shell));

        List<String> words = new ArrayList<>(args.length == 0 ? List.of("--help") : List.of(args));
        String first = words.get(0);
        boolean looksLikeCommand = first.matches("[a-z]+") && !Files.exists(Path.of(first));
        if (!commands.containsKey(first) && !ABOUT.contains(first) && !looksLikeCommand) {
            words.add(0, "run");
        }
        // Building a command's model takes time, so only the one in use is built.
        CommandLine line = new CommandLine(new Main());
        commands.forEach((name, command) -> {
            if (name.equals(words.get(0)) || !commands.containsKey(words.get(0))) {
                line.addSubcommand(name, command.get());
            }
        });
        shell.execute(line, words.toArray(String[]::new));
    }
}
