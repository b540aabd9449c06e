package io.brokerbench.cli;

import io.brokerbench.report.TrialGroup;
import io.brokerbench.result.Result;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Rate;
import io.brokerbench.workload.RunLength;
import io.brokerbench.workload.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The runs of one command, in their order. */
record Agenda(List<Pairing> pairings, int trials, List<Entry> entries) {
    /** What the two ends of an estimate stand for. */
    static final String AUTO_WARMUP = "Each warm-up ends when its run is steady, and the longer time has every one last"
            + " until maxWarmup. A JVM broker that has just started needs a few minutes.";

    private static final int MAX_TRIALS = 100;
    private static final int MAX_RUNS = 5000;

    /**
     * One run.
     *
     * @param settings the pairing's fingerprint
     * @param trial counts the runs with these settings, from one
     */
    record Entry(Pairing pairing, String settings, int trial) {}

    /**
     * Each round runs every pairing once, with those that can share local processes next to each other. Every second
     * round goes backwards, which cancels a steady drift.
     */
    static Agenda of(List<Pairing> pairings, int trials, Function<Pairing, ProcessSpec> processes) {
        check(pairings, trials);
        return new Agenda(pairings, trials, rounds(ProcessSpec.grouped(pairings, processes), trials));
    }

    /** The same, for runs that share nothing. */
    static Agenda of(List<Pairing> pairings, int trials) {
        check(pairings, trials);
        return new Agenda(pairings, trials, rounds(pairings, trials));
    }

    private static void check(List<Pairing> pairings, int trials) {
        if (trials < 1 || trials > MAX_TRIALS) {
            throw new BadInputException("--trials must be from 1 to " + MAX_TRIALS + ", not " + trials);
        }
        if ((long) pairings.size() * trials > MAX_RUNS) {
            throw new BadInputException("cells, drivers and trials multiply to " + (long) pairings.size() * trials
                    + " runs, and one command takes " + MAX_RUNS + " at most; ask for fewer");
        }
    }

    private static List<Entry> rounds(List<Pairing> pairings, int trials) {
        List<String> settings = pairings.stream().map(Pairing::fingerprint).toList();
        Map<String, Integer> counts = new HashMap<>();
        List<Entry> entries = new ArrayList<>();
        for (int round = 0; round < trials; round++) {
            for (int step = 0; step < pairings.size(); step++) {
                int i = round % 2 == 0 ? step : pairings.size() - 1 - step;
                entries.add(
                        new Entry(pairings.get(i), settings.get(i), counts.merge(settings.get(i), 1, Integer::sum)));
            }
        }
        return List.copyOf(entries);
    }

    /** The first of the runs that are left after this one, unless it is of another trial and so needs new processes. */
    Optional<Pairing> nextInRound(Entry entry, Predicate<Entry> left) {
        return entries.stream()
                .dropWhile(each -> !each.settings().equals(entry.settings()) || each.trial() != entry.trial())
                .skip(1)
                .filter(left)
                .findFirst()
                .filter(next -> next.trial() == entry.trial())
                .map(Entry::pairing);
    }

    /** Whether this is a sweep or has trials, and so has a plan, resumes, and ends with a table of groups. */
    boolean isExperiment() {
        return trials > 1
                || pairings.stream().anyMatch(pairing -> !pairing.cell().swept().isEmpty());
    }

    String label(Entry entry) {
        return entry.pairing().label() + (trials > 1 ? ", trial " + entry.trial() : "");
    }

    /** Every run in order, and how long those that are left will take. */
    String plan(Map<Entry, Path> reused) {
        long cells = pairings.stream()
                .map(pairing ->
                        List.of(pairing.workload().settings(), pairing.cell().swept()))
                .distinct()
                .count();
        long drivers = pairings.stream().map(Pairing::driverPath).distinct().count();
        List<String> lines = new ArrayList<>();
        lines.add("plan: " + count(entries.size(), "run") + " (" + count(cells, "cell") + ", "
                + count(drivers, "driver") + ", " + count(trials, "trial") + "), in this order:");
        RunLength known = RunLength.ZERO;
        boolean searches = false;
        boolean backlogs = false;
        for (Entry entry : entries) {
            Path result = reused.get(entry);
            lines.add(String.format(Locale.ROOT, "%5d  %s", lines.size(), label(entry))
                    + (result == null ? "" : ": reusing " + result));
            if (result == null) {
                Workload workload = entry.pairing().workload();
                known = known.plus(RunLength.of(workload));
                searches |= workload.rate() instanceof Rate.Search;
                backlogs |= workload.backlog().isPresent();
            }
        }
        if (!reused.isEmpty()) {
            lines.add("resuming: " + reused.size() + " of " + count(entries.size(), "run")
                    + " finished earlier and will not be repeated; --fresh runs them all");
        }
        lines.add(
                "estimated duration: " + length(known) + " of warm-up and measurement, plus each run's start and drain"
                        + (searches ? "; the length of a peak search is not known in advance, and comes on top" : "")
                        + (backlogs ? "; the time to build and drain a backlog is not known in advance" : ""));
        if (known.isRange()) {
            lines.add(AUTO_WARMUP);
        }
        return String.join("\n", lines);
    }

    /** The results by their settings. Drivers that share a name are told apart by their files. */
    List<TrialGroup> groups(Map<Entry, Result> results) {
        Map<String, Set<Path>> filesByName = pairings.stream()
                .collect(Collectors.groupingBy(
                        pairing -> pairing.driver().name(),
                        Collectors.mapping(Pairing::driverPath, Collectors.toSet())));
        Map<String, List<Entry>> bySettings = new LinkedHashMap<>();
        pairings.forEach(pairing -> bySettings.putIfAbsent(pairing.fingerprint(), new ArrayList<>()));
        entries.forEach(entry -> bySettings.get(entry.settings()).add(entry));
        List<TrialGroup> groups = new ArrayList<>();
        for (List<Entry> same : bySettings.values()) {
            Pairing pairing = same.get(0).pairing();
            String driver = pairing.driver().name();
            groups.add(new TrialGroup(
                    pairing.workload().name(),
                    filesByName.get(driver).size() > 1
                            ? driver + " (" + pairing.driverPath().getFileName() + ")"
                            : driver,
                    pairing.cell().swept(),
                    same.size(),
                    same.stream().map(results::get).filter(Objects::nonNull).toList()));
        }
        return groups;
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String length(RunLength length) {
        return length(length.shortest()) + (length.isRange() ? " to " + length(length.longest()) : "");
    }

    static String length(Duration duration) {
        Duration whole = duration.plusMillis(999);
        if (whole.toHours() > 0) {
            return whole.toHours() + " h " + whole.toMinutesPart() + " min";
        }
        return (whole.toMinutes() > 0 ? whole.toMinutes() + " min " : "") + whole.toSecondsPart() + " s";
    }
}
