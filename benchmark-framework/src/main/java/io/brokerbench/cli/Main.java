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
        footer = {
            "%nExamples:",
            "  benchmark --drivers kafka.yaml workloads/1-topic-100-partitions.yaml",
            "  benchmark run --help",
            "  benchmark compare kafka.json pulsar.json"
        })
public final class Main {
    private static final Set<String> ABOUT = Set.of("-h", "--help", "-V", "--version");

    private Main() {}

    public static void main(String[] args) {
        Shell shell = Shell.open(List.of(args).indexOf("study") == 0 ? Operator.PATIENCE : Shell.USUAL_PATIENCE);
        List<String> words = withCommand(shell, List.of(args));
        shell.execute(commandLine(shell, words.get(0)), words.toArray(String[]::new));
    }

    static Map<String, Supplier<Object>> commands(Shell shell) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("run", () -> new RunCommand(shell));
        commands.put("validate", () -> new ValidateCommand(shell));
        commands.put("show", () -> new ShowCommand(shell));
        commands.put("report", () -> new ReportCommand(shell));
        commands.put("compare", () -> new CompareCommand(shell));
        commands.put("verify", () -> new VerifyCommand(shell));
        commands.put("rerun", () -> new RerunCommand(shell));
        commands.put("export", () -> new ExportCommand(shell));
        commands.put("study", () -> new StudyCommand(shell));
        commands.put("calibrate", () -> new CalibrateCommand(shell));
        commands.put("doctor", () -> new DoctorCommand(shell));
        commands.put("cleanup", () -> new CleanupCommand(shell));
        commands.put("broker", () -> new BrokerCommand(shell));
        commands.put("completion", () -> new CompletionCommand(shell));
        return commands;
    }

    /** The arguments, with the command that they imply. */
    static List<String> withCommand(Shell shell, List<String> arguments) {
        List<String> words = new ArrayList<>(arguments.isEmpty() ? List.of("--help") : arguments);
        String first = words.get(0);
        boolean looksLikeCommand = first.matches("[a-z]+") && !Files.exists(Path.of(first));
        if (!commands(shell).containsKey(first) && !ABOUT.contains(first) && !looksLikeCommand) {
            words.add(0, "run");
        }
        return words;
    }

    /** Building a command's model takes time, so if the first word names one, no other is built. */
    static CommandLine commandLine(Shell shell, String first) {
        Map<String, Supplier<Object>> commands = commands(shell);
        CommandLine line = new CommandLine(new Main());
        commands.forEach((name, command) -> {
            if (name.equals(first) || !commands.containsKey(first)) {
                line.addSubcommand(name, command.get());
            }
        });
        return line;
    }
}
