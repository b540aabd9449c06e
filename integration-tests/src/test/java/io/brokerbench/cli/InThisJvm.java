package io.brokerbench.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.util.List;
import java.util.OptionalInt;
import picocli.CommandLine;

/** The product's own command lines, without the cost of a process. */
public final class InThisJvm {
    private InThisJvm() {}

    /** Parses the arguments of {@code benchmark}, {@code benchmark-worker} or {@code testbed}, and runs nothing. */
    public static CommandLine.ParseResult parse(String program, List<String> arguments) {
        Shell shell = shell(Writer.nullWriter());
        List<String> words = program.equals("benchmark") ? Main.withCommand(shell, arguments) : arguments;
        CommandLine line =
                switch (program) {
                    case "benchmark" -> Main.commandLine(shell, words.get(0));
                    case "benchmark-worker" -> WorkerMain.commandLine(shell);
                    case "testbed" -> TestbedMain.commandLine(shell);
                    default -> throw new IllegalArgumentException(program);
                };
        return line.setExpandAtFiles(false).parseArgs(words.toArray(String[]::new));
    }

    /**
     * Runs {@code benchmark validate}, and returns what it printed.
     *
     * @throws io.brokerbench.workload.BadInputException with what it refuses
     */
    public static String validate(List<String> arguments) {
        StringWriter text = new StringWriter();
        ValidateCommand command = new ValidateCommand(shell(text));
        new CommandLine(command).parseArgs(arguments.toArray(String[]::new));
        command.call();
        return text.toString();
    }

    private static Shell shell(Writer text) {
        PrintWriter writer = new PrintWriter(text, true);
        return new Shell(
                new Console(writer, writer, OptionalInt.empty()), Installation.current(), null, new StopSignal());
    }
}
