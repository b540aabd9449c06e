package io.brokerbench.stats;

import io.brokerbench.worker.LocalMachine;
import io.prometheus.metrics.exporter.httpserver.HTTPServer;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;

/** Serves {@code /metrics} to Prometheus. It holds numbers and device names only, and so asks for no token. */
public final class StatsServer implements AutoCloseable {
    static final String PREFIX = "brokerbench_";

    private final HTTPServer server;

    /** Starts serving. An observer has no {@code load}. */
    public StatsServer(InetSocketAddress address, LocalMachine machine, Optional<LoadStats> load) throws IOException {
        PrometheusRegistry registry = new PrometheusRegistry();
        registry.register(new MachineStats(machine));
        load.ifPresent(registry::register);
        server = HTTPServer.builder()
                .inetAddress(address.getAddress())
                .port(address.getPort())
                .registry(registry)
                .buildAndStart();
    }

    public int port() {
        return server.getPort();
    }

    @Override
    public void close() {
        server.close();
    }
}
