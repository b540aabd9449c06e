package io.brokerbench.driver.local;

import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What the user asked of a local broker.
 *
 * @param port the first node's client port; any free one if empty
 * @param version the broker's version; the driver's choice if empty
 * @param brokerConfig the broker's own settings, which win over the recipe's
 */
public record LocalOptions(int nodes, OptionalInt port, Optional<String> version, Map<String, String> brokerConfig) {
    public LocalOptions {
        brokerConfig = Map.copyOf(brokerConfig);
    }
}
