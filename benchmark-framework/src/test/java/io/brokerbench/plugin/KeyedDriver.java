package io.brokerbench.plugin;

import io.brokerbench.driver.ConfiguredDriver;
import io.brokerbench.driver.Driver;
import io.brokerbench.driver.Session;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.driver.Settings;
import io.brokerbench.driver.Traits;
import io.brokerbench.driver.local.BrokerHost;
import io.brokerbench.driver.local.LocalBroker;
import io.brokerbench.driver.local.LocalOptions;
import io.brokerbench.driver.local.RunningBroker;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A driver that has a key of every type and reaches no broker. It depends on the driver API alone. */
public final class KeyedDriver implements Driver {
    enum Queue {
        CLASSIC,
        KEY_SHARED
    }

    @Override
    public String kind() {
        return "keyed";
    }

    @Override
    public List<String> classNames() {
        return List.of("org.example.keyed.OldName");
    }

    @Override
    public List<String> clientArtifacts() {
        return List.of("org.example:client");
    }

    @Override
    public ConfiguredDriver configure(Settings settings) {
        int replicas = (int) settings.number("replicas", 1, 1, 9);
        settings.number("capacity", 0, 1, Long.MAX_VALUE);
        settings.duration("delay", Duration.ZERO);
        settings.choice("queue", Queue.CLASSIC);
        settings.texts("uris");
        settings.number("token", 0, 0, 9);
        Optional<String> password = settings.block("client").text("password");
        if (settings.flag("reset", false)) {
            settings.warn("reset", "nothing is reset");
        }
        if (settings.properties("producerConfig").containsKey("forbidden")) {
            settings.reject("producerConfig.forbidden", "remove it");
        }
        if (settings.flag("crash", false)) {
            throw new IllegalStateException("cannot use " + password.orElse(""));
        }
        ClassLoader context = Thread.currentThread().getContextClassLoader();
        return new Configured(replicas, String.valueOf(context.getName()));
    }

    /** With nine replicas it has no local broker. Its client version tells which loader configured it. */
    record Configured(int nodesNeeded, String clientVersion) implements ConfiguredDriver, LocalBroker {
        @Override
        public Traits traits() {
            return Traits.cautious();
        }

        @Override
        public boolean runsOnJvm() {
            return nodesNeeded != 8;
        }

        @Override
        public Optional<LocalBroker> localBroker() {
            return nodesNeeded == 9 ? Optional.empty() : Optional.of(this);
        }

        @Override
        public Session connect(SessionContext context) {
            throw new AssertionError("loading a driver must not connect");
        }

        @Override
        public RunningBroker start(BrokerHost host, LocalOptions options) {
            throw new AssertionError("loading a driver must not start a broker");
        }
    }
}
