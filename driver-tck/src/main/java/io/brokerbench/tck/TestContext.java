package io.brokerbench.tck;

import io.brokerbench.driver.Clock;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.Topology;
import io.brokerbench.protocol.Causes;
import java.net.InetAddress;
import java.util.List;

/** One of a test run's two workers. Its failures and warnings go to lists that both share. */
record TestContext(String runId, Topology topology, int workerIndex, List<String> warnings, List<String> faults)
        implements SessionContext {
    @Override
    public int workerCount() {
        return 2;
    }

    @Override
    public InetAddress address() {
        return InetAddress.getLoopbackAddress();
    }

    @Override
    public Clock clock() {
        return Clock.SYSTEM;
    }

    @Override
    public void warn(String warning) {
        warnings.add(warning);
    }

    @Override
    public void fail(Throwable cause) {
        faults.add("the driver ended the run: " + Causes.describe(cause));
    }
}
