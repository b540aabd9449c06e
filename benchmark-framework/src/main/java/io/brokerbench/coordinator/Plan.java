package io.brokerbench.coordinator;

import io.brokerbench.load.LoadPlan;
import io.brokerbench.load.LoadSpec;
import io.brokerbench.load.PayloadRecipe;
import io.brokerbench.metrics.Latency;
import io.brokerbench.metrics.Timeline;
import io.brokerbench.result.Criteria;
import io.brokerbench.workload.Rate;
import io.brokerbench.workload.Sending;
import io.brokerbench.workload.Thresholds;
import io.brokerbench.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/** How a workload becomes steps, ticks and intervals. */
record Plan(Workload workload) {
    static final int WARMUP = 0;
    static final int WINDOW = 1;
    static final int STEPS = 2;

    private static final long SECOND = 1_000_000_000;
    private static final long CATCH_UP_NANOS = 3 * SECOND;

    /** Messages a second, or null in a closed loop. */
    Double targetRate() {
        return workload.rate() instanceof Rate.Fixed fixed ? fixed.perSecond() : null;
    }

    /** OMB samples every 10 s and runs for whole minutes. A shorter run would have too few samples. */
    long sampleNanos() {
        return workload.sampleRate()
                .map(Duration::toNanos)
                .orElse(workload.testDuration().toSeconds() < 60 ? SECOND : 10 * SECOND);
    }

    /** A stored interval divides a sample evenly. It is a second at most, unless that would make the result large. */
    long intervalNanos() {
        return evenPart(sampleNanos(), workload.testDuration().toMinutes() > 10 ? 10 * SECOND : SECOND);
    }

    private static long evenPart(long whole, long longest) {
        long parts = (whole + longest - 1) / longest;
        return (whole + parts - 1) / parts;
    }

    LoadPlan startingAt(long startNanos) {
        long tickNanos = evenPart(intervalNanos(), SECOND);
        List<Long> steps = List.of(
                workload.warmupDuration().toNanos(), workload.testDuration().toNanos());
        double rate = Objects.requireNonNullElse(targetRate(), LoadPlan.CLOSED_LOOP);
        return new LoadPlan(new Timeline(startNanos, tickNanos, steps), List.of(rate, rate), CATCH_UP_NANOS);
    }

    LoadSpec loadSpec(String runId, PayloadRecipe payload) {
        Sending sending = workload.sending();
        return new LoadSpec(
                new SplittableRandom(runId.hashCode()).nextInt(),
                workload.topology(),
                payload,
                workload.keyDistributor(),
                workload.stamped(),
                STEPS,
                sending.mode() == Sending.Mode.SYNC,
                sending.maxInFlight(),
                sending.senderThreads(),
                sending.pacingSpin().toNanos());
    }

    Criteria criteria() {
        Thresholds thresholds = workload.thresholds();
        List<Criteria.LatencyLimit> latencies = thresholds.latencies().stream()
                .map(limit -> new Criteria.LatencyLimit(
                        limit.key(),
                        limit.span() == Thresholds.Span.PUBLISH ? Latency.PUBLISH : Latency.END_TO_END,
                        limit.percentile(),
                        (double) limit.limit().toNanos() / 1e6))
                .toList();
        return new Criteria(
                workload.failureLimits().maxFailedRatio(),
                latencies,
                boxed(thresholds.duplicated()),
                boxed(thresholds.outOfOrder()));
    }

    private static Long boxed(OptionalLong value) {
        return value.isPresent() ? value.getAsLong() : null;
    }
}
