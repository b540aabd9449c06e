package io.brokerbench.report;

import io.brokerbench.compare.LatencyBasis;
import io.brokerbench.result.Result;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The runs that had the same resolved settings.
 *
 * @param swept the swept keys with their values, with no secret among them
 * @param planned how many runs were asked for; one that did not start has no result
 */
public record TrialGroup(String workload, String driver, Map<String, String> swept, int planned, List<Result> results) {
    List<Result> finished() {
        return results.stream().filter(Result::finished).toList();
    }

    /** One basis for all trials, since a mean of latencies and service times would be neither. */
    LatencyBasis basis() {
        return finished().stream()
                .map(LatencyBasis::leading)
                .max(Comparator.naturalOrder())
                .orElse(LatencyBasis.INTENDED);
    }
}
