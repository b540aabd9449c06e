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
            facts.add(new Fact("Spikes", spikes(summary.spikes()) + blindSpot(result)));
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

    private static String spikes(Spike.Count spikes) {
        Spike highest = spikes.largest().get(0);
        String where =
                Figures.measure(highest.latencyMs()) + " ms at " + Figures.rate(Math.rint(highest.atSeconds())) + " s";
        String pause = highest.gcSource() == null
                ? "has no GC pause to explain it"
                : "coincides with a GC pause of " + Figures.count(highest.gcPauseMs()) + " ms in " + highest.gcSource();
        return spikes.count() == 1
                ? "One latency spike, " + where + ", " + pause + "."
                : Figures.count(spikes.count(), "latency spike") + ", " + Figures.count((long) spikes.withGcPause())
                        + " of them with a GC pause. The highest, " + where + ", " + pause + ".";
    }
}
