package io.brokerbench.coordinator;

import io.brokerbench.driver.Topology;
import io.brokerbench.metrics.HarnessUse;
import io.brokerbench.metrics.Histograms;
import io.brokerbench.metrics.Latency;
import io.brokerbench.metrics.Ledger;
import io.brokerbench.metrics.Tally;
import io.brokerbench.protocol.TickReport;
import io.brokerbench.result.Interval;
import io.brokerbench.result.MessageCounts;
import io.brokerbench.result.Peak;
import io.brokerbench.usage.Usage;
import io.brokerbench.workload.Workload;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The running totals of a run's messages over all workers, for the warm-up and for the window. */
final class Accounts {
    private static final long MAX_HOLE_BYTES = 128 << 20;

    private final Topology topology;
    private final boolean tracked;

    /** What is written need not arrive then, so the difference is no backlog. */
    private final boolean split;

    /** Those of the backlog that came before this load, or null.  */
    private final Accounts earlier;

    private final List<Step> steps = new ArrayList<>();
    private List<TickReport> latest = List.of();
    private BitSet finishedSubscriptions = new BitSet();

    private static final class Step {
        final Tally tick = new Tally();
        final SortedMap<Integer, Long> statuses = new TreeMap<>();
        final Ledger ledger;
        Ledger.Balance balance;
        long acknowledged;
        long failed;
        long delivered;
        long negative;

        Step(Ledger ledger) {
            this.ledger = ledger;
            this.balance = ledger.balance(new BitSet());
        }
    }

    Accounts(Workload workload, Accounts earlier) {
        this.earlier = earlier;
        topology = workload.topology();
        tracked = workload.tracked();
        split = workload.existing().split();
        long holeBytes = Math.min(MAX_HOLE_BYTES, Runtime.getRuntime().maxMemory() / 8);
        for (int step = 0; step < Plan.STEPS; step++) {
            steps.add(new Step(new Ledger(topology, holeBytes)));
        }
    }

    /** Enters every worker's report of one tick. */
    void add(List<TickReport> reports) {
        latest = reports;
        for (int index = 0; index < steps.size(); index++) {
            Step step = steps.get(index);
            step.tick.reset();
            for (TickReport report : reports) {
                step.tick.add(report.tallies().get(index));
            }
            step.acknowledged += step.tick.acknowledged();
            step.failed += step.tick.failed();
            step.delivered += step.tick.delivered();
            step.negative += step.tick.negative();
            step.tick.statuses().forEach((status, count) -> step.statuses.merge(status, count, Long::sum));
            if (tracked && step.tick.acknowledged() + step.tick.delivered() > 0) {
                step.ledger.add(step.tick);
                step.balance = step.ledger.balance(finishedSubscriptions);
            }
        }
    }

    /** The last tick, as an interval. */
    Interval interval(Interval.Phase phase, long startMicros, long lengthMicros) {
        Histograms histograms = steps.get(phase == Interval.Phase.WARMUP ? Plan.WARMUP : Plan.WINDOW)
                .tick
                .histograms();
        long backlog = split ? 0 : backlog();
        return new Interval(
                phase,
                startMicros,
                lengthMicros,
                sum(step -> step.tick.acknowledged()),
                sum(step -> step.tick.failed()),
                sum(step -> step.tick.delivered() + step.tick.foreign()),
                sum(step -> step.tick.foreign()),
                sum(step -> step.tick.foreignBytes()),
                0,
                backlog,
                latest.stream().map(TickReport::harness).reduce(HarnessUse.NONE, HarnessUse::worst),
                histograms.encode(),
                List.of(new Peak(
                        startMicros,
                        histograms.get(Latency.PUBLISH).getMaxValue(),
                        histograms.get(Latency.END_TO_END).getMaxValue(),
                        backlog,
                        0,
                        null)),
                Usage.NONE);
    }

    /** Declares that these subscriptions will deliver nothing more, so that what they miss is lost. */
    void finish(BitSet subscriptions) {
        finishedSubscriptions = subscriptions;
        steps.forEach(step -> step.balance = step.ledger.balance(subscriptions));
    }

    long backlog() {
        return tracked
                ? sum(step -> step.balance.expected() - step.balance.received())
                : Math.max(0, sum(step -> step.acknowledged * topology.subscriptionsPerTopic() - step.delivered));
    }

    /** Sends with no answer yet. */
    long inFlight() {
        return sent(Plan.WARMUP) + sent(Plan.WINDOW) - sum(step -> step.acknowledged + step.failed);
    }

    /** Whether nothing more will be sent, and every send has its answer. */
    boolean allAnswered() {
        return allSent() && inFlight() == 0;
    }

    boolean allSent() {
        return latest.stream().allMatch(report -> report.senders().finished());
    }

    /** The window's messages. A send that has no answer counts as failed. */
    MessageCounts messages(long scheduled) {

        Step window = steps.get(Plan.WINDOW);
        long sent = sent(Plan.WINDOW);
        long unsent = Math.max(0, scheduled - sent);
        long failed = sent - window.acknowledged;
        long expected = window.acknowledged * topology.subscriptionsPerTopic();
        if (!tracked && topology.subscriptions() > 0) {
            return new MessageCounts(
                    sent,
                    unsent,
                    window.acknowledged,
                    failed,
                    expected,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null);
        }
        Ledger.Balance balance = window.balance;
        return new MessageCounts(
                sent,
                unsent,
                window.acknowledged,
                failed,
                expected,
                balance.received(),
                balance.lost(),
                balance.unresolved(),
                balance.duplicated(),
                balance.outOfOrder(),
                balance.deliveredUnacknowledged(),
                0L,
                0L);
    }

    /** The answers to the window's messages by status, or null if there were none. */
    SortedMap<Integer, Long> statuses() {
        SortedMap<Integer, Long> counts = steps.get(Plan.WINDOW).statuses;
        return counts.isEmpty() ? null : new TreeMap<>(counts);
    }

    long unanswered() {
        return sent(Plan.WINDOW) - steps.get(Plan.WINDOW).acknowledged - steps.get(Plan.WINDOW).failed;
    }

    long lostInWarmup() {
        return steps.get(Plan.WARMUP).balance.lost() + (earlier == null ? 0 : earlier.lostInWarmup());
    }

    long negative() {
        return steps.get(Plan.WINDOW).negative;
    }

    boolean exact() {
        return steps.get(Plan.WINDOW).balance.exact() && (earlier == null || earlier.exact());
    }

    long foreign() {
        return latest.stream().mapToLong(TickReport::foreign).sum() + (earlier == null ? 0 : earlier.foreign());
    }

    /** The longest that a sender was held up by the in-flight limit during the window. */
    long limitedNanos() {
        return latest.stream()
                .mapToLong(report -> report.senders().limitedNanos().get(Plan.WINDOW))
                .max()
                .orElse(0);
    }

    /** The in-flight limit that was in force. */
    long maxInFlight() {
        return latest.stream()
                .mapToLong(report -> report.senders().maxInFlight())
                .sum();
    }

    String sendError() {
        return latest.stream()
                .map(TickReport::sendError)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(earlier == null ? null : earlier.sendError());
    }

    private long sent(int step) {
        return latest.stream()
                .mapToLong(report -> report.senders().sent().get(step))
                .sum();
    }

    private long sum(ToLongFunction<Step> count) {
        return steps.stream().mapToLong(count).sum();
    }
}
