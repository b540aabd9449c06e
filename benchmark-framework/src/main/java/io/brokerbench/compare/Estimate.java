package io.brokerbench.compare;

import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * The mean of a figure over trials.
 *
 * @param margin half the width of the 95% t interval; empty with one trial
 */
public record Estimate(double mean, OptionalDouble margin) {
    /** Takes one value or more. */
    public static Estimate of(double... trials) {
        DescriptiveStatistics sample = new DescriptiveStatistics(trials);
        if (trials.length < 2) {
            return new Estimate(sample.getMean(), OptionalDouble.empty());
        }
        double t = new TDistribution(trials.length - 1).inverseCumulativeProbability(0.975);
        return new Estimate(
                sample.getMean(), OptionalDouble.of(t * sample.getStandardDeviation() / Math.sqrt(trials.length)));
    }

    public String text(DoubleFunction<String> format) {
        return format.apply(mean) + (margin.isPresent() ? " +/- " + format.apply(margin.getAsDouble()) : "");
    }
}
