package io.brokerbench.report;

import io.brokerbench.result.Result;
import io.brokerbench.result.Spike;
import io.brokerbench.result.Summary;
import io.brokerbench.usage.Measure;
import io.brokerbench.usage.Source;
import io.brokerbench.usage.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What explains a run's figures, in sentences. */
final class Why {
    private Why() {}

    static List<Fact> of(Result result) {
        List<Fact> facts = new ArrayList<>();
        Summary summary = result.summary();
        if (summary.diagnosis() != null) {
            facts.add(new Fact("Bottleneck", summary.diagnosis().sentence()));
        }
        if (summary.spikes() != null && !summary.spikes().largest().isEmpty()) {
            facts.add(new Fact("Spikes", spikes(summary.spikes(), result)));
        }
        return facts;
    }

    private static String blindSpot(Result result) {
        Usage usage = Objects.requireNonNullElse(result.summary().usage(), Usage.NONE);
        boolean watched = result.broker().simulated()
                || result.run().sources().stream()
                        .anyMatch(source -> source.role() == Source.Role.BROKER
                                && usage.level(source, Measure.GC_COUNT.key()).isPresent());
        return watched ? "" : " No JVM of the broker was watched.";
    }

    private static String spikes(Spike.Count spikes, Result result) {
        Spike highest = spikes.largest().get(0);
        String where =
                Figures.measure(highest.latencyMs()) + " ms at " + Figures.rate(Math.rint(highest.atSeconds())) + " s";
        String cause = causeOf(highest).map(words -> ", " + words + ".").orElseGet(() -> "." + blindSpot(result));
        if (spikes.count() == 1) {
            return "One latency spike, " + where + cause;
        }
        return Figures.count(spikes.count(), "latency spike")
                + (spikes.withGcPause() == 0
                        ? ""
                        : ", " + Figures.count((long) spikes.withGcPause()) + " of them with a GC pause")
                + ". The highest" + (causeOf(highest).isPresent() ? ", " : " is ") + where + cause;
    }

    private static Optional<String> causeOf(Spike spike) {
        List<String> causes = new ArrayList<>();
        if (spike.event() != null) {
            causes.add("follows the event \"" + spike.event() + "\"");
        }
        if (spike.frozenWorker() != null) {
            causes.add("coincides with a freeze of the worker " + spike.frozenWorker());
        }
        if (spike.gcSource() != null) {
            causes.add(
                    "coincides with a GC pause of " + Figures.count(spike.gcPauseMs()) + " ms in " + spike.gcSource());
        }
        return causes.isEmpty() ? Optional.empty() : Optional.of(String.join(" and ", causes));
    }
}
