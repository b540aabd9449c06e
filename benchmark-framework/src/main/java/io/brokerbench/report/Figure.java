package io.brokerbench.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** A chart on the page, with all that the script needs as JSON. */
record Figure(String title, String caption, boolean wide, String json) {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Figure of(Chart chart) {
        return new Figure(
                chart.title(),
                chart.fullCaption(),
                isWide(chart),
                JSON.<ObjectNode>valueToTree(chart)
                        .put("caption", chart.fullCaption())
                        .toString());
    }

    static boolean isWide(Chart chart) {
        return chart.kind() == Chart.Kind.LATENCY_BY_RATE || chart.kind() == Chart.Kind.LATENCY_BY_DELIVERIES;
    }
}
