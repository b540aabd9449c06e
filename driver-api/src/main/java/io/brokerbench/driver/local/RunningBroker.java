package io.brokerbench.driver.local;

import java.util.Map;

/**
 * A local broker that is ready.
 *
 * @param address what a client connects to, without spaces
 * @param overrides the driver keys that point a run at it, spelt as after {@code --set driver.}
 */
public record RunningBroker(String address, String version, Map<String, String> overrides) {
    public RunningBroker {
        overrides = Map.copyOf(overrides);
    }
}
