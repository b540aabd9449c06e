package io.brokerbench.report;

/** A value under a short label. */
record Fact(String label, String value) {}
