package io.brokerbench.doctor;

import io.brokerbench.coordinator.NamedWorker;
import io.brokerbench.probe.Tuning;
import io.brokerbench.protocol.Machine;
import io.brokerbench.protocol.Worker;
import io.brokerbench.protocol.WorkerException;
import io.brokerbench.protocol.WorkerInfo;
import io.brokerbench.result.Sentences;
import io.brokerbench.usage.Source;
import io.brokerbench.worker.ThisMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds what would spoil a run, on this machine and on others. */
public final class Doctor {
    private static final int ROUND_TRIPS = 30;
    private static final double LARGEST_CLOCK_ERROR_MS = 1;
    private static final long LARGEST_OFFSET_MS = 100;

    private final Machine.Health ours;
    private final Map<String, String> javaByWorker = new TreeMap<>();

    public Doctor(Machine here) {
        ours = here.examine();
    }

    public List<Finding> here() {
        return new TuningChecks(Source.HERE, ours).findings();
    }

    /** Whether these findings about a worker let it be asked for more. */
    public static boolean answers(List<Finding> findings) {
        return findings.size() > 1;
    }

    /** Checks a worker or an observer. */
    public List<Finding> there(NamedWorker named, boolean takesLoad) {
        String subject = named.address();
        try {
            WorkerInfo info = named.worker().info();
            if (info.protocolVersion() != Worker.PROTOCOL_VERSION || info.environment() == null) {
                return List.of(Finding.problem(
                        subject,
                        "version",
                        "it speaks protocol " + info.protocolVersion() + " and this machine " + Worker.PROTOCOL_VERSION,
                        "Install the same version of Brokerbench on both."));
            }
            Machine.Health health = named.worker().machine().examine();
            List<Finding> findings =
                    new ArrayList<>(List.of(version(subject, info.environment().brokerbenchVersion(), health.build())));
            if (takesLoad) {
                findings.add(java(subject, info.environment().java()));
                findings.add(clockError(named, info));
            }
            findings.add(offset(named));
            findings.addAll(new TuningChecks(subject, health).findings());
            return findings;
        } catch (WorkerException e) {
            return List.of(Finding.problem(
                    subject,
                    "reachable",
                    e.getMessage(),
                    e.kind() == WorkerException.Kind.REFUSED
                            ? "Check the URL, and that BROKERBENCH_TOKEN is the same here and there."
                            : "Start bin/benchmark-worker there with --bind, and open its port to this machine."));
        }
    }

    private Finding version(String subject, String theirs, String build) {
        String fix = "Install the same version of Brokerbench on both, and restart the worker.";
        if (!theirs.equals(ThisMachine.version())) {
            return Finding.problem(
                    subject, "version", "it runs " + theirs + " and this machine " + ThisMachine.version(), fix);
        }
        return build.equals(ours.build()) || build.isEmpty() || ours.build().isEmpty()
                ? Finding.ok(subject, "version", theirs)
                : Finding.warning(subject, "version", "both run " + theirs + ", built from different source", fix);
    }

    private Finding java(String subject, String java) {
        javaByWorker.put(subject, java);
        return javaByWorker.entrySet().stream()
                .filter(other -> !other.getValue().equals(java))
                .findFirst()
                .map(other -> Finding.warning(
                        subject,
                        "Java",
                        java + ", and " + other.getKey() + " has " + other.getValue(),
                        "Give all workers the same JAVA_HOME."))
                .orElse(Finding.ok(subject, "Java", java));
    }

    private static Finding clockError(NamedWorker named, WorkerInfo info) {
        if (info.clockId().equals(ThisMachine.clockId())) {
            return Finding.ok(named.address(), "clock error", "none: it reads this machine's clock");
        }
        long fastest = Long.MAX_VALUE;
        for (int i = 0; i < ROUND_TRIPS; i++) {
            long before = System.nanoTime();
            var unused = named.worker().nanoTime();
            fastest = Math.min(fastest, System.nanoTime() - before);
        }
        double millis = (double) fastest / 2e6;
        String text = Sentences.format("its clock can be matched to within %.2f ms", millis);
        return millis <= LARGEST_CLOCK_ERROR_MS
                ? Finding.ok(named.address(), "clock error", text)
                : Finding.warning(
                        named.address(),
                        "clock error",
                        text + ", which blurs end-to-end latency",
                        "Run the coordinator in the workers' own network.");
    }

    private static Finding offset(NamedWorker named) {
        long before = Tuning.timeOfDayMillis();
        long theirs = named.worker().machine().examine().epochMillis();
        long after = Tuning.timeOfDayMillis();
        long offset = theirs > after ? theirs - after : Math.min(0, theirs - before);
        return Math.abs(offset) <= LARGEST_OFFSET_MS
                ? Finding.ok(
                        named.address(),
                        "clock offset",
                        Sentences.format(
                                "its time of day is within %,d ms of this machine's",
                                Math.abs(offset) + after - before + 1))
                : Finding.warning(
                        named.address(),
                        "clock offset",
                        Sentences.format(
                                "its time of day is %,d ms %s. Latencies do not depend on it, but logs, retention and dashboards do",
                                Math.abs(offset), offset > 0 ? "ahead" : "behind"),
                        "Run chrony on both machines.");
    }
}
