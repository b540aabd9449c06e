package io.brokerbench.report;

import io.brokerbench.compare.Setup;
import io.brokerbench.compare.Trial;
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
    Setup setup() {
        return new Setup(0, driver, results.stream().map(Trial::of).toList());
    }

    List<Result> finished() {
        return results.stream().filter(Result::finished).toList();
    }
}
