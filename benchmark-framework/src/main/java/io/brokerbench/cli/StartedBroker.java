package io.brokerbench.cli;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.local.LocalBroker;
import io.brokerbench.driver.local.LocalOptions;
import io.brokerbench.driver.local.RunningBroker;
import io.brokerbench.local.LocalBrokerHost;
import io.brokerbench.local.LogScrubbing;
import io.brokerbench.plugin.LoadedDriver;
import io.brokerbench.plugin.LocalRequest;
import io.brokerbench.protocol.Causes;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Secrets;
import java.io.IOException;
import java.nio.file.Path;

/** A broker on this machine, started from its driver's recipe. Closing it removes its processes and data. */
record StartedBroker(LocalBrokerHost host, RunningBroker running, int nodes, Runnable scrubbing)
        implements AutoCloseable {
    static LocalBroker recipe(LoadedDriver driver) {
        return driver.call(driver.driver()::localBroker)
                .orElseThrow(() -> new BadInputException("the " + driver.kind() + " driver has no broker to start"));
    }

    static StartedBroker start(Shell shell, LoadedDriver driver, LocalRequest request, Path logs) {
        LocalBroker recipe = recipe(driver);
        LocalOptions options = request.options(driver.call(recipe::nodesNeeded));
        shell.console()
                .note("starting " + driver.kind() + " on this machine, " + options.nodes()
                        + (options.nodes() == 1 ? " node" : " nodes"));
        LocalBrokerHost host = new LocalBrokerHost(logs, shell.console()::note, request.jvm());
        Secrets secrets = Secrets.in(driver.settings());
        Runnable scrubbing = () -> {
            try {
                LogScrubbing.scrub(logs, secrets);
            } catch (IOException e) {
                shell.console().note("warning: the logs in " + logs + " may hold secrets: " + Causes.describe(e));
            }
        };
        try {
            RunningBroker running = shell.stop().interruptibly(() -> driver.call(() -> recipe.start(host, options)));

            return new StartedBroker(host, running, options.nodes(), scrubbing);
        } catch (RuntimeException e) {
            host.close();
            scrubbing.run();
            if (e instanceof BadInputException) {
                throw e;
            }
            throw new BrokerException(secrets.redact(Causes.describe(e)));
        }
    }

    @Override
    public void close() {
        host.close();
        scrubbing.run();
    }
}
