package io.brokerbench.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;

/**
 * The figures of a run. Rates are messages a second. A latency is null where nothing was measured.
 *
 * @param reason one sentence; null when the verdict is ok
 * @param targetRate null in a closed loop
 * @param publishLatencyMs from the intended send time, as is {@code endToEndLatencyMs}
 * @param publishServiceMs from the actual send, as is {@code endToEndServiceMs}
 * @param sendDelayMs from the intended send time to the actual send
 * @param peakRate null unless a search found one
 * @param stages null unless the rate was to change during the window
 */
public record Summary(
        Verdict verdict,
        String reason,
        Double targetRate,
        double publishRate,
        double consumeRate,
        double publishMiBPerSec,
        Percentiles publishLatencyMs,
        Percentiles endToEndLatencyMs,
        Percentiles publishServiceMs,
        Percentiles endToEndServiceMs,
        Percentiles sendDelayMs,
        MessageCounts messages,
        @JsonInclude(JsonInclude.Include.NON_NULL) Double peakRate,
        @JsonInclude(JsonInclude.Include.NON_NULL) List<Stage> stages) {
    /** These figures as the end of a peak search. */
    public Summary concluded(Verdict finalVerdict, String finalReason, Double peak) {
        return new Summary(
                finalVerdict,
                finalReason,
                targetRate,
                publishRate,
                consumeRate,
                publishMiBPerSec,
                publishLatencyMs,
                endToEndLatencyMs,
                publishServiceMs,
                endToEndServiceMs,
                sendDelayMs,
                messages,
                peak,
                stages);
    }
}
