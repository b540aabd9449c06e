package io.brokerbench.result;

import io.brokerbench.driver.Guarantees;

/**
 * The system under test.
 *
 * @param kind the driver's short name
 * @param localNodes how many nodes the run started on the coordinator's machine, which they then
 *     shared with it and any local workers; 0 for a broker that ran already
 * @param guarantees null if the run ended before the broker was described
 */
public record BrokerDescription(
        String kind, String version, boolean simulated, int localNodes, String clientVersion, Guarantees guarantees) {}
