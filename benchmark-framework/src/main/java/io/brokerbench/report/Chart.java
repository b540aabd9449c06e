package io.brokerbench.report;

import java.util.List;

/**
 * What the page's script draws: numbers and labels, with nothing of the chart library in them.
 *
 * @param unit of the vertical axis
 * @param shaded the stretches of time outside the measured window
 */
record Chart(Kind kind, String title, String caption, String unit, List<Series> series, List<Stretch> shaded) {
    /** Selects the axes. The script has one function for each. */
    enum Kind {
        AMOUNT_OVER_TIME,
        LATENCY_OVER_TIME,
        PERCENTILE_CURVE
    }

    record Series(String name, List<Point> points) {}

    /** {@code y} is null where nothing was measured, which leaves a gap in the line. */
    record Point(double x, Double y) {}

    record Stretch(String name, double fromSeconds, double toSeconds) {}
}
