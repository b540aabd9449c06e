package io.brokerbench.report;

import java.util.List;

/** A value under a short label. It reads as its parts with commas between them. */
record Fact(String label, List<String> parts) {
    Fact(String label, String value) {
        this(label, List.of(value == null ? "unknown" : value));
    }
}
