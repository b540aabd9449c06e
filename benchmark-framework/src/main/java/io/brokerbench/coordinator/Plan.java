package io.brokerbench.coordinator;

import io.brokerbench.load.LoadPlan;
import io.brokerbench.load.LoadSpec;
import io.brokerbench.load.PayloadRecipe;
import io.brokerbench.load.RateShape;
import io.brokerbench.metrics.Latency;
import io.brokerbench.metrics.Timeline;
import io.brokerbench.result.Criteria;
import io.brokerbench.workload.Rate;
import io.brokerbench.workload.Sending;
import io.brokerbench.workload.Thresholds;
import io.brokerbench.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;

/**
 * How a workload becomes steps, ticks and intervals.
 *
 * @param brief whether this is a step of a search, which is sampled closely and soon cut off
 */
record Plan(Workload workload, Rate rate, Duration warmup, Duration test, boolean brief) {
    static final int WARMUP = 0;
    static final int WINDOW = 1;
    static final int STEPS = 2;

    private static final long SECOND = 1_000_000_000;
    private static final int RAMP_STAGES = 5;
    private static final int SAMPLES_PER_STEP = 12;
    private static final long CATCH_UP_NANOS = 3 * SECOND;

    /** The workload's own durations, at this rate. */
    static Plan at(Workload workload, Rate rate) {
        return new Plan(workload, rate, workload.warmupDuration(), workload.testDuration(), false);
    }

    static Plan step(Workload workload, double rate, Duration warmup, Duration test) {
        return new Plan(workload, new Rate.Fixed(rate), warmup, test, true);
    }

    /** The window's rate over time. */
    RateShape shape() {
        List<RateShape.Stretch> stretches = new ArrayList<>();
        if (rate instanceof Rate.Fixed fixed) {
            stretches.add(stretch(0, 1, fixed.perSecond(), fixed.perSecond()));
        } else if (rate instanceof Rate.Steps steps) {
            steps.perSecond()
                    .forEach(each -> stretches.add(
                            stretch(stretches.size(), steps.perSecond().size(), each, each)));
        } else if (rate instanceof Rate.Ramp ramp) {
            double rise = (ramp.toPerSecond() - ramp.fromPerSecond()) / RAMP_STAGES;
            for (int i = 0; i < RAMP_STAGES; i++) {
                stretches.add(stretch(
                        i, RAMP_STAGES, ramp.fromPerSecond() + i * rise, ramp.fromPerSecond() + (i + 1) * rise));
            }
        }
        return stretches.isEmpty() ? RateShape.CLOSED_LOOP : new RateShape(stretches, workload.arrivals());
    }

    private RateShape.Stretch stretch(int index, int count, double fromRate, double toRate) {
        long each = test.toNanos() / count;
        return new RateShape.Stretch(index < count - 1 ? each : test.toNanos() - each * index, fromRate, toRate);
    }

    /** Messages a second, as the mean over the window, or null in a closed loop. */
    Double targetRate() {
        return shape().stretches().stream()
                .mapToDouble(stretch -> (stretch.fromRate() + stretch.toRate()) / 2)
                .average()
                .stream()
                .boxed()
                .findFirst()
                .orElse(null);
    }

    /** OMB samples every 10 s and runs for whole minutes. A shorter run would have too few samples. */
    long sampleNanos() {
        if (brief) {
            return (test.toNanos() + SAMPLES_PER_STEP - 1) / SAMPLES_PER_STEP;
        }
        return workload.sampleRate().map(Duration::toNanos).orElse(test.toSeconds() < 60 ? SECOND : 10 * SECOND);
    }

    /** A stored interval divides a sample evenly. It is a second at most, unless that would make the result large. */
    long intervalNanos() {
        long longest = test.toMinutes() > 10 ? 10 * SECOND : SECOND;
        int stages = shape().stretches().size();
        // A stage is judged by its trend, which takes a few intervals.
        long ofStage = stages < 2 ? longest : Math.max(SECOND / 10, test.toNanos() / stages / 4);
        return evenPart(sampleNanos(), Math.min(longest, ofStage));
    }

    private static long evenPart(long whole, long longest) {
        long parts = (whole + longest - 1) / longest;
        return (whole + parts - 1) / parts;
    }

    LoadPlan startingAt(long startNanos) {
        long tickNanos = evenPart(intervalNanos(), SECOND);
        List<Long> steps = List.of(warmup.toNanos(), test.toNanos());
        RateShape window = shape();
        RateShape before = window.stretches().stream()
                .findFirst()
                .map(first -> RateShape.constant(first.fromRate(), warmup.toNanos(), window.arrivals()))
                .orElse(window);
        return new LoadPlan(
                new Timeline(startNanos, tickNanos, steps), List.of(before, window), brief ? SECOND : CATCH_UP_NANOS);
    }

    LoadSpec loadSpec(String runId, PayloadRecipe payload) {
        Sending sending = workload.sending();
        return new LoadSpec(
                new SplittableRandom(runId.hashCode()).nextInt(),
                workload.topology(),
                payload,
                workload.keys(),
                workload.stamped(),
                STEPS,
                workload.rate() instanceof Rate.Search,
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
