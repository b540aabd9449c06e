package com.example.spool;

import io.brokerbench.tck.DriverConformance;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

class SpoolConformanceTest extends DriverConformance {
    @Override
    protected Path driverFile() {
        return Path.of("spool.yaml");
    }

    @Override
    protected List<Map<String, String>> variants() {
        return List.of(Map.of(), Map.of("fsync", "true"));
    }

    @Override
    protected boolean hasAddress() {
        return false;
    }
}
