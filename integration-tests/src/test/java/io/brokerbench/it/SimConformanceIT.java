package io.brokerbench.it;

import java.util.List;
import java.util.Map;

class SimConformanceIT extends BundledDriverConformance {
    SimConformanceIT() {
        super("sim");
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
