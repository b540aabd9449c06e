package io.brokerbench.usage;

import java.math.BigDecimal;
import java.math.MathContext;

/** A value over some time: its mean, and the highest of its readings. In JSON, a pair. */
@com.fasterxml.jackson.annotation.JsonFormat(shape = com.fasterxml.jackson.annotation.JsonFormat.Shape.ARRAY)
@com.fasterxml.jackson.annotation.JsonPropertyOrder({"mean", "max"})
public record Level(double mean, double max) {
    private static final MathContext DIGITS = new MathContext(4);

    static Level rounded(double mean, double max) {
        return new Level(rounded(mean), rounded(max));
    }

    private static double rounded(double value) {
        return value == 0 || !Double.isFinite(value)
                ? 0
                : BigDecimal.valueOf(value).round(DIGITS).doubleValue();
    }
}
