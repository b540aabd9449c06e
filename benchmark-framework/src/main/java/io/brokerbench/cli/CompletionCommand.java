package io.brokerbench.cli;

import java.util.List;
import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine;

@CommandLine.Command(
        description =
                "Print a bash script that completes the commands and options of benchmark, benchmark-worker and testbed.",
        footer = {
            "%nExamples:",
            "  source <(benchmark completion)",
            "  benchmark completion > ~/.brokerbench-completion.bash"
        })
final class CompletionCommand implements Callable<Integer> {
    private final Shell shell;

    CompletionCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        for (CommandLine program :
                List.of(benchmark(), WorkerMain.commandLine(shell), TestbedMain.commandLine(shell))) {
            shell.console().result(AutoComplete.bash(program.getCommandName(), program));
        }
        return ExitCode.OK;
    }

    /** A run needs no command, so its options belong to the program too. */
    private CommandLine benchmark() {
        CommandLine line = Main.commandLine(shell, "--help");
        CommandLine.Model.CommandSpec.forAnnotatedObject(new RunCommand(shell))
                .args()
                .forEach(line.getCommandSpec()::add);
        return line;
    }
}
