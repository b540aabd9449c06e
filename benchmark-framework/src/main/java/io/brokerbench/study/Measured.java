package io.brokerbench.study;

import io.brokerbench.compare.Estimate;
import io.brokerbench.compare.Metric;
import io.brokerbench.compare.Ratio;
import io.brokerbench.workload.Claim;
import io.brokerbench.workload.Quantity;
import io.brokerbench.workload.Selector;
import io.brokerbench.workload.Study;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;

/**
 * What a run measured of a published figure.
 *
 * @param values those that stand for it, lowest first; none if nothing measured it
 * @param candidates how many cells, or pairs of cells, gave a value
 * @param planned how many were to give one
 */
public record Measured(Claim claim, List<Value> values, int candidates, int planned) {
    /**
     * One cell's figure, or its ratio to another's.
     *
     * @param cells that cell, and then the other
     * @param ratio its interval and finding, for a ratio
     */
    public record Value(Estimate estimate, List<Cell> cells, Optional<Ratio> ratio) {}

    public static Measured of(Claim claim, Study.Scale scale, List<Cell> cells) {
        Selector of = claim.at(scale).of();
        Optional<Selector> over = claim.at(scale).over();
        List<Optional<Value>> planned = new ArrayList<>();
        for (Cell cell : cells.stream().filter(each -> of.picks(each.keys())).toList()) {
            if (over.isEmpty()) {
                planned.add(single(cell, claim.figure()));
            } else {
                cells.stream()
                        .filter(base -> !base.keys().equals(cell.keys())
                                && over.get().picks(base.keys())
                                && of.pairs(cell.keys(), over.get(), base.keys()))
                        .forEach(base -> planned.add(ratio(cell, base, claim.figure())));
            }
        }
        List<Value> values = planned.stream()
                .flatMap(Optional::stream)
                .sorted(Comparator.comparingDouble(value -> value.estimate().mean()))
                .toList();
        int count = values.size();
        List<Value> taken =
                switch (claim.take()) {
                    case RANGE -> values;
                    case HIGHEST -> values.subList(Math.max(0, count - 1), count);
                    case LOWEST -> values.subList(0, Math.min(1, count));
                };
        return new Measured(claim, taken, count, planned.size());
    }

    private static Optional<Value> single(Cell cell, Quantity figure) {
        return trials(cell, figure).map(trials -> new Value(Estimate.of(trials), List.of(cell), Optional.empty()));
    }

    private static Optional<Value> ratio(Cell cell, Cell base, Quantity figure) {
        Metric like = figure.isLatency() ? Metric.PUBLISH_P50 : Metric.PUBLISH_RATE;
        return positiveTrials(base, figure)
                .flatMap(below -> positiveTrials(cell, figure).map(above -> Ratio.of(like, below, above, 1)))
                .map(ratio -> new Value(
                        new Estimate(ratio.ratio(), OptionalDouble.empty()), List.of(cell, base), Optional.of(ratio)));
    }

    private static Optional<double[]> positiveTrials(Cell cell, Quantity figure) {
        return trials(cell, figure).filter(values -> DoubleStream.of(values).allMatch(value -> value > 0));
    }

    private static Optional<double[]> trials(Cell cell, Quantity figure) {
        return cell.setup().map(setup -> Quantities.of(setup, figure)).filter(values -> values.length > 0);
    }
}
