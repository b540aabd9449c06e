package io.brokerbench.result;

import java.util.Map;

/** The resolved workload and driver settings as plain JSON values, with secrets masked. */
public record RunSettings(Map<String, Object> workload, Map<String, Object> driver) {}
