package io.brokerbench.speed;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What reading a machine once a second costs the process that does it, beside one that nobody reads. */
final class WatchRace {
    private static final String CPU = "CPU, % of a core";
    private static final String READ = "observer that a run reads";
    private static final int SECONDS = 60;
    /** After the readings' first, which load their classes. */
    private static final Duration LEAD_IN = Duration.ofSeconds(5);

    private WatchRace() {}

    static void run(Processes processes, int rounds, Targets targets) throws Exception {
        Race race = new Race()
                .with("observer that nobody reads", () -> trial(processes, false))
                .with(READ, () -> trial(processes, true))
                .run(
                        "Host metrics: a fresh observer's whole CPU time over " + SECONDS + " s, with HTTP and JIT",
                        rounds,
                        CPU);
        targets.atMost("% of a core", race.median(READ, CPU), 1);
    }

    private static Map<String, Double> trial(Processes processes, boolean read) throws Exception {
        try (Processes.Child observer = processes.start(
                List.of(Processes.HOME.resolve("bin/benchmark-worker").toString(), "--observe", "--port", "0"))) {
            String url = observer.await("^listening on (.*)\n").group(1);
            // On one core, the run's own worker sees another machine than the observer does, and cannot read in its
            // place.
            List<String> arguments = new ArrayList<>(List.of(
                    "taskset",
                    "-c",
                    "0",
                    Processes.HOME.resolve("bin/benchmark").toString(),
                    "-d",
                    "sim.yaml",
                    "1-partition-latency.yaml",
                    "-o",
                    processes.directory().resolve("watch.json").toString(),
                    "--set",
                    "warmupDuration=0s",
                    "--set",
                    "testDuration=" + 2 * SECONDS + "s"));
            arguments.addAll(read ? List.of("--observers", url) : List.of());
            try (Processes.Child run = processes.start(arguments)) {
                var unused = run.await("^probing");
                Thread.sleep(LEAD_IN.toMillis());
                long before = observer.cpuNanos();
                Thread.sleep(SECONDS * 1000L);
                return Map.of(CPU, (double) (observer.cpuNanos() - before) / 1e7 / SECONDS);
            }
        }
    }
}
