package io.brokerbench.cli;

import io.brokerbench.driver.Clock;
import io.brokerbench.http.WorkerServer;
import io.brokerbench.protocol.RunSetup;
import io.brokerbench.worker.LocalWorker;
import io.brokerbench.worker.ThisMachine;
import io.brokerbench.worker.WorkerEvents;
import io.brokerbench.workload.BadInputException;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code bin/benchmark-worker}. */
@CommandLine.Command(
        name = "benchmark-worker",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        description = "Serves runs to a coordinator until it is stopped.",
        footer = "%nBeyond loopback it needs a token in BROKERBENCH_TOKEN, the same as the coordinator's.")
public final class WorkerMain implements Callable<Integer> {
    private static final Duration CLEAN_UP_PATIENCE = Duration.ofSeconds(20);

    private final Shell shell;

    @Option(
            names = {"-p", "--port"},
            paramLabel = "N",
            defaultValue = "8080",
            description = "The port, or 0 for a free one (default: ${DEFAULT-VALUE}).")
    private int port;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            defaultValue = "127.0.0.1",
            description = "The address to listen on (default: ${DEFAULT-VALUE}).")
    private InetAddress bind;

    private WorkerMain(Shell shell) {
        this.shell = shell;
    }

    public static void main(String[] args) {
        Shell shell = Shell.open();
        shell.execute(new CommandLine(new WorkerMain(shell)), args);
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port < 0 || port > 65_535) {
            throw new BadInputException("--port must be from 0 to 65535, not " + port);
        }
        String host = bind instanceof java.net.Inet6Address ? "[" + bind.getHostAddress() + "]" : bind.getHostAddress();
        LocalWorker worker = new LocalWorker(shell.drivers(), Clock.SYSTEM, ThisMachine.clockId(), bind, events());
        try (WorkerServer server = new WorkerServer(worker, new InetSocketAddress(bind, port), Installation.token())) {
            shell.console().note("listening on http://" + host + ":" + server.port());
            shell.stop().await(Duration.ofNanos(Long.MAX_VALUE));
        } catch (BindException e) {
            throw new BadInputException("cannot listen on " + host + ":" + port + ": " + e.getMessage()
                    + "; choose another --port or --bind");
        }
        worker.shutDown(CLEAN_UP_PATIENCE);
        return ExitCode.OK;
    }

    private WorkerEvents events() {
        return new WorkerEvents() {
            @Override
            public void began(RunSetup setup) {
                shell.log().protect(setup.driverSettings());
                shell.console().note("run " + setup.runId() + " began");
            }

            @Override
            public void ended(String runId, boolean abandoned) {
                shell.console().note("run " + runId + (abandoned ? " lost its coordinator and was stopped" : " ended"));
            }
        };
    }
}
