package io.brokerbench.report;

import io.brokerbench.compare.LatencyBasis;
import io.brokerbench.result.Result;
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

    LatencyBasis basis() {
        return LatencyBasis.ofTrials(finished());
    }
}
