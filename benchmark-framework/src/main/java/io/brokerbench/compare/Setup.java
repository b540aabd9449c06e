package io.brokerbench.compare;

import io.brokerbench.result.Stored;
import io.brokerbench.result.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/**
 * The trials of one setup.
 *
 * @param number counts from one
 * @param label users' text that tells it from the others
 */
public record Setup(int number, String label, List<Trial> trials) {
    /** A finished one, if there is any, since that knows the most about its conditions. */
    public Trial typical() {
        return trials.stream()
                .filter(trial -> trial.result().finished())
                .findFirst()
                .orElse(trials.get(0));
    }

    public List<Stored> finished() {
        return trials.stream().map(Trial::result).filter(Stored::finished).toList();
    }

    /** The worst of its trials. A result of OMB has none. */
    public Optional<Verdict> verdict() {
        return trials.stream()
                .map(trial -> trial.result().summary().verdict())
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder());
    }

    public boolean has(Verdict verdict) {
        return trials.stream().anyMatch(trial -> trial.result().summary().verdict() == verdict);
    }

    public LatencyBasis basis() {
        return LatencyBasis.ofTrials(finished());
    }

    public double[] values(Metric metric, LatencyBasis basis) {
        return values(result -> metric.of(result.summary(), basis));
    }

    /**
     * A value for each finished trial. None unless all have one, since a mean of the lucky ones would flatter.
     *
     * @param figure gives null where it was not measured
     */
    public double[] values(Function<Stored, Double> figure) {
        List<Double> values = finished().stream().map(figure).toList();
        return values.stream().anyMatch(Objects::isNull)
                ? new double[0]
                : values.stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** The mean on its own basis. */
    public Optional<Estimate> estimate(Metric metric) {
        return Optional.of(values(metric, basis()))
                .filter(values -> values.length > 0)
                .map(Estimate::of);
    }
}
