package io.brokerbench.support;

import io.brokerbench.driver.local.BrokerHost;
import io.brokerbench.driver.local.LocalBroker;
import io.brokerbench.driver.local.LocalOptions;
import io.brokerbench.driver.local.RunningBroker;

/** The recipe of a {@link NativeServer} that runs as one node. */
public abstract class OneNativeNode implements LocalBroker {
    private final String name;
    private final String program;
    private final String versionFlag;

    /** @param name for messages */
    protected OneNativeNode(String name, String program, String versionFlag) {
        this.name = name;
        this.program = program;
        this.versionFlag = versionFlag;
    }

    protected abstract RunningBroker startNode(BrokerHost host, LocalOptions options, NativeServer server);

    @Override
    public final int nodesNeeded() {
        return 1;
    }

    @Override
    public final boolean runsOnJvm() {
        return false;
    }

    @Override
    public final RunningBroker start(BrokerHost host, LocalOptions options) {
        Recipes.requireOneNode(name, options);
        return startNode(host, options, NativeServer.find(program, versionFlag, options.version()));
    }
}
