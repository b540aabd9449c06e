package io.brokerbench.cli;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.plugin.DriverCatalog;
import io.brokerbench.protocol.Causes;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Secrets;
import java.time.Duration;
import picocli.CommandLine;

/** What every command runs in: the terminal, the installation, the log and the stop signal. */
record Shell(Console console, Installation installation, ClientLog log, StopSignal stop) {
    static final Duration USUAL_PATIENCE = Duration.ofMinutes(2);

    static Shell open() {
        return open(USUAL_PATIENCE);
    }

    /** @param patience how long a command may clean up after a signal */
    static Shell open(Duration patience) {
        Console console = Console.standard();
        return new Shell(console, Installation.current(), ClientLog.install(console), StopSignal.install(patience));
    }

    DriverCatalog drivers() {
        return installation.drivers(console);
    }

    /** Runs a command line and exits. No error leaves here as a stack trace. */
    void execute(CommandLine command, String... args) {
        command.setOut(console.out())
                .setErr(console.err())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((error, unused) -> {
                    // A mistyped option is quoted with its value.
                    console.note(Secrets.maskText(error.getMessage()));
                    CommandLine.UnmatchedArgumentException.printSuggestions(error, console.err());
                    console.note(
                            "See " + error.getCommandLine().getCommandSpec().qualifiedName() + " --help");
                    return ExitCode.BAD_INPUT;
                })
                .setExecutionExceptionHandler((error, unused, parsed) -> report(error));
        int code;
        try {
            code = command.execute(args);
        } catch (Error e) {
            code = report(e);
        }
        console.out().flush();
        stop.exit(code);
    }

    /** Prints an error and returns its exit code. */
    int report(Throwable error) {
        if (error instanceof BadInputException) {
            console.note(error.getMessage());
            return ExitCode.BAD_INPUT;
        }
        if (stop.requested()) {
            return ExitCode.INTERRUPTED;
        }
        console.note("error: " + describe(error));
        return ExitCode.FAILED;
    }

    /** An error's message, without secrets. */
    String describe(Throwable error) {
        return log.redact(
                error instanceof BadInputException || (error instanceof BrokerException && error.getCause() == null)
                        ? error.getMessage()
                        : Causes.describe(error));
    }
}
