package io.brokerbench.plugin;

import io.brokerbench.driver.local.LocalOptions;
import io.brokerbench.workload.JvmChoice;
import io.brokerbench.workload.SettingsBlock;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The {@code local:} block of a driver file, which asks for a broker on this machine. */
public record LocalRequest(
        OptionalInt nodes,
        OptionalInt port,
        Optional<String> version,
        Map<String, String> brokerConfig,
        JvmChoice jvm) {
    /** An empty block: every choice is left to the driver. */
    public static final LocalRequest DEFAULT =
            new LocalRequest(OptionalInt.empty(), OptionalInt.empty(), Optional.empty(), Map.of(), JvmChoice.NONE);

    private static final int MAX_NODES = 16;
    private static final int MAX_PORT = 65_535;

    public LocalRequest {
        brokerConfig = Map.copyOf(brokerConfig);
    }

    /** What to start, given the fewest nodes on which the driver's settings work. */
    public LocalOptions options(int nodesNeeded) {
        return new LocalOptions(nodes.orElse(nodesNeeded), port, version, brokerConfig);
    }

    static Optional<LocalRequest> read(SettingsBlock file) {
        return file.optionalBlock("local")
                .map(block -> new LocalRequest(
                        positive(block, "nodes", MAX_NODES),
                        positive(block, "port", MAX_PORT),
                        block.text("version").map(String::strip),
                        block.properties("brokerConfig"),
                        JvmChoice.read(block)));
    }

    private static OptionalInt positive(SettingsBlock block, String key, int max) {
        return block.number(key, 1, max).stream().mapToInt(Long::intValue).findFirst();
    }
}
