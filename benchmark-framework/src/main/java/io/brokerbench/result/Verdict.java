package io.brokerbench.result;

import com.fasterxml.jackson.annotation.JsonValue;

/** How far a run's numbers stand. The first that applies is given. */
public enum Verdict {
    FAILED("failed"),
    INTERRUPTED("interrupted"),
    INTEGRITY_FAILED("integrity-failed"),
    THRESHOLD_FAILED("threshold-failed"),
    SATURATED("saturated"),
    OK("ok");

    private final String label;

    Verdict(String label) {
        this.label = label;
    }

    @JsonValue
    public String label() {
        return label;
    }
}
