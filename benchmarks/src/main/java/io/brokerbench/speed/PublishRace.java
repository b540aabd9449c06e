package io.brokerbench.speed;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Publishers racing into one real broker. Neither side's own figures are used: the rate is read from
 * the broker and the CPU time from the operating system.
 *
 * <p>On a small machine the JIT compiler needs some 20 s under this load, and the machine's speed
 * drifts within that. So all contenders stay up, warm up first, and are frozen between short turns.
 */
final class PublishRace implements AutoCloseable {
    static final String OURS = "Brokerbench";
    static final String RATE = "msg/s";
    static final String CPU = "CPU, us a message";

    /** More than the probes of any of these races, so that a contender past it is under load. */
    private static final int UNDER_WAY = 100;

    private static final int WARMUP_TURNS = 9;
    private static final int TURNS_PER_ROUND = 2;
    private static final Duration SETTLE = Duration.ofMillis(600);
    private static final Duration TURN = Duration.ofSeconds(2);

    private final Map<String, Contender> contenders = new LinkedHashMap<>();

    /** @param published asks the broker how many messages it has taken from this process so far */
    private record Contender(Processes.Child child, Callable<Long> published) {}

    /** The workload keys of a run that only publishes, as fast as it can, to a broker that is up. */
    static List<String> flatOut(int messageSize, int partitions) {
        return List.of(
                "producerRate=max",
                "messageSize=" + messageSize,
                "partitionsPerTopic=" + partitions,
                "subscriptionsPerTopic=0",
                "maxInFlight=1000000",
                "warmupDuration=0s",
                "testDuration=1h",
                "driver.local=false");
    }

    /** The first topic of a run that has started. */
    static String topicOf(Processes.Child run) throws IOException {
        return "brokerbench-" + run.await("^run (\\w+):").group(1) + "-0";
    }

    /** Waits until the process publishes, and freezes it. It ends when this race is closed. */
    void enter(String name, Processes.Child child, Callable<Long> published) throws Exception {
        contenders.put(name, new Contender(child, published));
        while (published.call() <= UNDER_WAY) {
            if (!child.process().isAlive()) {
                throw new IOException(name + " published nothing: " + Files.readString(child.log()));
            }
            Thread.sleep(100);
        }
        child.signal("STOP");
    }

    /** Warms up, races and prints. */
    Race run(String title, int rounds) throws Exception {
        for (int turn = 0; turn < WARMUP_TURNS; turn++) {
            for (Contender contender : contenders.values()) {
                turn(contender);
            }
        }
        Race race = new Race();
        contenders.forEach((name, contender) -> race.with(name, () -> turn(contender)));
        int turns = rounds * TURNS_PER_ROUND;
        return race.run(title + ", " + turns + " turns", turns, RATE, CPU);
    }

    @Override
    public void close() throws IOException {
        for (Contender contender : contenders.values()) {
            if (contender.child().process().isAlive()) {
                contender.child().signal("CONT");
            }
            contender.child().close();
        }
    }

    private static Map<String, Double> turn(Contender contender) throws Exception {
        Processes.Child child = contender.child();
        child.signal("CONT");
        Thread.sleep(SETTLE.toMillis());
        long messages = -contender.published().call();
        long nanos = -System.nanoTime();
        long cpuNanos = -child.cpuNanos();
        Thread.sleep(TURN.toMillis());
        messages += contender.published().call();
        nanos += System.nanoTime();
        cpuNanos += child.cpuNanos();
        child.signal("STOP");
        return Map.of(RATE, 1e9 * (double) messages / (double) nanos, CPU, (double) cpuNanos / 1e3 / (double) messages);
    }
}
