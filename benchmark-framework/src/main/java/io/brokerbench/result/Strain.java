package io.brokerbench.result;

import io.brokerbench.usage.Source;

/**
 * How near one resource came to its end.
 *
 * @param share of what it can give
 * @param full the share from which it counts as saturated
 * @param advice a sentence, or empty
 * @param doubtful whether it may give more than its share says, as a busy SSD does
 */
record Strain(
        Diagnosis.Limit limit,
        Source source,
        double share,
        double full,
        String what,
        String evidence,
        String advice,
        boolean doubtful) {
    double severity() {
        return doubtful ? Math.min(1, share / full) : share / full;
    }

    boolean saturated() {
        return share >= full;
    }

    Cause asCause() {
        return new Cause(limit, source.name(), share, describe(), advice, true);
    }

    String describe() {
        return what + ": " + evidence;
    }
}
