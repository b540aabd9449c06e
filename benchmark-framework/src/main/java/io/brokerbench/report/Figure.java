package io.brokerbench.report;

import com.fasterxml.jackson.databind.ObjectMapper;

/** A chart on the page, with all that the script needs as JSON. */
record Figure(String title, String caption, boolean wide, String json) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Figure of(Chart chart) {
        return new Figure(
                chart.title(),
                chart.caption(),
                isWide(chart),
                JSON.valueToTree(chart).toString());
    }

    static boolean isWide(Chart chart) {
        return chart.kind() == Chart.Kind.LATENCY_BY_RATE || chart.kind() == Chart.Kind.LATENCY_BY_DELIVERIES;
    }
}
