package io.brokerbench.coordinator;

import io.brokerbench.result.MessageCounts;
import io.brokerbench.result.Outcome;
import io.brokerbench.result.Percentiles;
import io.brokerbench.result.Sentences;
import io.brokerbench.result.Summary;
import io.brokerbench.workload.Sending;
import io.brokerbench.workload.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a reader should know about the fate of a run's messages, short of a verdict. */
final class DeliveryWarnings {
    /** A shorter wait for the in-flight limit shaped nothing. */
    private static final double LIMITED_SHARE = 0.01;

    private DeliveryWarnings() {}

    static List<String> of(Plan plan, Accounts accounts, Outcome outcome, Summary summary) {
        List<String> warnings = new ArrayList<>();
        MessageCounts messages = outcome.messages();
        long refused = messages.failed() - accounts.unanswered();
        count(warnings, refused, "%,d {send failed|sends failed; the first}: %s", outcome.sendError());
        count(
                warnings,
                accounts.unanswered(),
                "%,d {send|sends} had no answer when the run ended, and {counts|count} as failed.");
        count(
                warnings,
                messages.unsent(),
                "%,d {message was|messages were} due and never sent. {It is|They are} in no latency figure, so the true tail is worse.");
        count(
                warnings,
                messages.lost(),
                plan.workload().events().isEmpty()
                        ? "%,d {message was|messages were} lost. Likely causes: retention deleted {it before it was|them before they were} read, or the broker acknowledged {it before it was|them before they were} safe."
                        : "%,d {message was|messages were} lost. The likely cause: {it was|they were} acknowledged before {it was|they were} safe from the workload's events.");
        count(
                warnings,
                accounts.lostInWarmup(),
                "%,d {message|messages} of the warm-up {was lost. It is|were lost. They are} in no count.");
        count(
                warnings,
                messages.unresolved(),
                "%,d {message|messages} had not arrived when the run ended and may still have been in a backlog. {It is|They are} in no end-to-end figure; a longer drainTimeout may settle {it|them}.");
        count(
                warnings,
                messages.duplicated(),
                "%,d {delivery was a duplicate. It|deliveries were duplicates. Each} is in the end-to-end latency.");
        count(
                warnings,
                messages.outOfOrder(),
                "%,d {message|messages} arrived behind a later one of the same producer and partition.");
        count(
                warnings,
                accounts.foreign(),
                "%,d {delivery was not this run's message, or was|deliveries were not this run's messages, or were} altered, and {counts|count} toward nothing.");
        count(
                warnings,
                accounts.negative(),
                "%,d {delivery seemed to precede its|deliveries seemed to precede their} send, within the clock error, and {was|were} recorded as 0.");
        if (!outcome.countsExact()) {
            warnings.add(
                    "The ledger outgrew its memory, so the counts from received on are inexact and lost is a lower bound.");
        }
        Percentiles endToEnd = summary.endToEndLatencyMs();
        if (endToEnd != null && endToEnd.p50() * 1000 < (double) outcome.clockErrorMicros()) {
            warnings.add(Sentences.format(
                    "The median end-to-end latency is below the %.3f ms by which the workers' clocks may differ;"
                            + " run the coordinator closer to the workers, or use one host for both sides.",
                    (double) outcome.clockErrorMicros() / 1e3));
        }
        inFlightLimit(plan, accounts).ifPresent(warnings::add);
        return warnings;
    }

    private static Optional<String> inFlightLimit(Plan plan, Accounts accounts) {
        Workload workload = plan.workload();
        double share = (double) accounts.limitedNanos() / (double) plan.test().toNanos();
        if (workload.sending().mode() == Sending.Mode.SYNC || share < LIMITED_SHARE) {
            return Optional.empty();
        }
        boolean byMemory = accounts.maxInFlight() < workload.sending().maxInFlight() * 0.9;
        return Optional.of(Sentences.format(
                "Senders waited %.1f s at the limit of %s (%s); raise it if the broker can take more.",
                (double) accounts.limitedNanos() / 1e9,
                Sentences.counting("%,d unacknowledged {message|messages}", accounts.maxInFlight()),
                byMemory
                        ? "maxInFlight, lowered to fit the memory for payloads: an eighth of the heap, 512 MiB at most"
                        : "maxInFlight"));
    }

    private static void count(List<String> warnings, Long count, String sentence, Object... others) {
        if (count != null && count > 0) {
            warnings.add(Sentences.counting(sentence, count, others));
        }
    }
}
