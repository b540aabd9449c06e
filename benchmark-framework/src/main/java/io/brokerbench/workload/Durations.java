package io.brokerbench.workload;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Lengths of time as files and options spell them: a number and one of ns, us, ms, s, m and h. */
public final class Durations {
    private record Unit(String symbol, long nanos) {}

    private static final List<Unit> LARGEST_FIRST = List.of(
            new Unit("h", 3_600_000_000_000L),
            new Unit("m", 60_000_000_000L),
            new Unit("s", 1_000_000_000L),
            new Unit("ms", 1_000_000L),
            new Unit("us", 1_000L),
            new Unit("ns", 1L));

    private Durations() {}

    /** Empty if the text is negative, too long to count in nanoseconds, or lacks a unit. Zero needs none. */
    public static Optional<Duration> parse(String text) {
        // Keyboards give either the micro sign or the Greek letter, which look the same.
        String spelt =
                text.strip().toLowerCase(Locale.ROOT).replace('\u00b5', 'u').replace('\u03bc', 'u');
        for (Unit unit : LARGEST_FIRST) {
            if (spelt.endsWith(unit.symbol())) {
                Optional<BigDecimal> count = Numbers.parse(
                        spelt.substring(0, spelt.length() - unit.symbol().length()));
                if (count.isPresent()) {
                    return times(count.get(), Duration.ofNanos(unit.nanos()));
                }
            }
        }
        return Numbers.parse(spelt).filter(count -> count.signum() == 0).map(zero -> Duration.ZERO);
    }

    /** The one spelling of a duration: a whole number of the largest unit that fits exactly. */
    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        if (nanos == 0) {
            return "0s";
        }
        Unit unit = LARGEST_FIRST.stream()
                .filter(candidate -> nanos % candidate.nanos() == 0)
                .findFirst()
                .orElseThrow();
        return nanos / unit.nanos() + unit.symbol();
    }

    static Optional<Duration> times(BigDecimal count, Duration unit) {
        BigInteger nanos = count.multiply(BigDecimal.valueOf(unit.toNanos()))
                .setScale(0, RoundingMode.HALF_UP)
                .toBigInteger();
        return count.signum() >= 0 && nanos.bitLength() < Long.SIZE
                ? Optional.of(Duration.ofNanos(nanos.longValue()))
                : Optional.empty();
    }
}
