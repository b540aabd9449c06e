package io.brokerbench.it;

import io.brokerbench.driver.Basic;
import io.brokerbench.driver.Feature;
import java.util.List;
import java.util.Map;
import java.util.Set;

class SimConformanceIT extends BundledDriverConformance {
    SimConformanceIT() {
        super("sim", Set.of(Feature.BACKLOG, Feature.SLOW_CONSUMERS, Feature.BROKER_FAULTS), Set.of(Basic.values()));
    }

    @Override
    protected List<Map<String, String>> variants() {
        return List.of(Map.of(), Map.of("delay", "1ms"), Map.of("capacity", "20000"));
    }

    @Override
    protected Refusal refusal() {
        return new Refusal(Map.of("failEvery", "1"), 100);
    }

    @Override
    protected boolean hasAddress() {
        return false;
    }

    @Override
    protected boolean leavesAnything(Map<String, String> variant) {
        return false;
    }
}
