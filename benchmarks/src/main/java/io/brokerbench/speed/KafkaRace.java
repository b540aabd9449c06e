package io.brokerbench.speed;

import io.brokerbench.local.LocalBrokerHost;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/**
 * Publishing into one real Kafka, beside Kafka's own {@code ProducerPerformance}. Neither side's own
 * figures are used: the rate is read from the broker's offsets and the CPU time from the operating
 * system.
 *
 * <p>On a small machine the JIT compiler needs some 20 s under this load, and the machine's speed
 * drifts within that. So all contenders stay up, warm up first, and are frozen between short turns.
 */
record KafkaRace(Processes processes, Admin admin, String address, List<String> peerJava) {
    /** The driver's client version, which the peer and the broker then have too. */
    private static final String VERSION = Path.of(Admin.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .getPath())
            .getFileName()
            .toString()
            .replaceAll("^kafka-clients-|\\.jar$", "");

    private static final String RATE = "msg/s";
    private static final String CPU = "CPU, us a message";
    private static final String OURS = "Brokerbench";
    private static final String STOCK = "ProducerPerformance";
    private static final String FROM_FILE = "ProducerPerformance --payload-file";
    private static final int PARTITIONS = 4;
    private static final int WARMUP_TURNS = 9;
    private static final int TURNS_PER_ROUND = 2;
    private static final Duration SETTLE = Duration.ofMillis(600);
    private static final Duration TURN = Duration.ofSeconds(2);
    private static final List<String> PRODUCER =
            List.of("acks=all", "linger.ms=1", "batch.size=131072", "metric.reporters=", "enable.metrics.push=false");
    /** Old data goes while it is still in the page cache, so that the disk is not what is raced. */
    private static final List<String> BROKER = List.of(
            "log.segment.bytes=67108864",
            "log.retention.bytes=67108864",
            "log.retention.check.interval.ms=500",
            "log.segment.delete.delay.ms=0",
            "log.initial.task.delay.ms=0");

    private record Contender(Processes.Child child, String topic) implements AutoCloseable {
        @Override
        public void close() throws IOException {
            child.signal("CONT");
            child.close();
        }
    }

    static void run(Processes processes, int rounds, Targets targets) throws Exception {
        List<String> command = new ArrayList<>(List.of("broker", "kafka"));
        BROKER.forEach(setting -> command.addAll(List.of("--config", setting)));
        try (LocalBrokerHost host = new LocalBrokerHost(processes.directory(), Speed::note);
                Processes.Child broker = processes.benchmark(command)) {
            List<String> java = host.java(host.fetch(List.of("org.apache.kafka:kafka-tools:" + VERSION), List.of()));
            String address = broker.await("^ready (\\S+)").group(1);
            try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
                KafkaRace kafka = new KafkaRace(processes, admin, address, java);
                for (int size : new int[] {100, 1024}) {
                    kafka.race(size, rounds, targets);
                }
            }
        }
    }

    private void race(int size, int rounds, Targets targets) throws Exception {
        Race race = new Race();
        try (Contender stock = peer(size, false);
                Contender ours = ours(size);
                Contender fromFile = peer(size, true)) {
            for (int turn = 0; turn < WARMUP_TURNS; turn++) {
                for (Contender contender : List.of(stock, ours, fromFile)) {
                    turn(contender);
                }
            }
            race.with(STOCK, () -> turn(stock))
                    .with(OURS, () -> turn(ours))
                    .with(FROM_FILE, () -> turn(fromFile))
                    .run(
                            "Publishing " + size + " B into one Kafka " + VERSION + ", no consumers, "
                                    + rounds * TURNS_PER_ROUND + " turns",
                            rounds * TURNS_PER_ROUND,
                            RATE,
                            CPU);
        }
        for (String peer : List.of(STOCK, FROM_FILE)) {
            targets.atLeast("rate against " + peer, race.ratio(OURS, peer, RATE), 1);
            targets.atMost("CPU a message against " + peer, race.ratio(OURS, peer, CPU), 1);
        }
    }

    private Contender ours(int size) throws Exception {
        List<String> keys = new ArrayList<>(List.of(
                "producerRate=max",
                "messageSize=" + size,
                "partitionsPerTopic=" + PARTITIONS,
                "subscriptionsPerTopic=0",
                "maxInFlight=1000000",
                "warmupDuration=0s",
                "testDuration=1h",
                "driver.local=false",
                "driver.commonConfig.bootstrap.servers=" + address));
        PRODUCER.forEach(setting -> keys.add("driver.producerConfig." + setting));
        Processes.Child child =
                processes.run("kafka.yaml", processes.directory().resolve("kafka.json"), keys);
        return frozen(child, "brokerbench-" + child.await("^run (\\w+):").group(1) + "-0");
    }

    /** By default the peer draws each payload's bytes afresh. With a file it picks from ready ones, as we do. */
    private Contender peer(int size, boolean fromFile) throws Exception {
        String topic = "peer-" + System.nanoTime();
        admin.createTopics(List.of(new NewTopic(topic, PARTITIONS, (short) 1)))
                .all()
                .get();
        List<String> command = new ArrayList<>(peerJava);
        command.addAll(List.of(
                "org.apache.kafka.tools.ProducerPerformance",
                "--topic",
                topic,
                "--num-records",
                "4000000000",
                "--throughput",
                "-1",
                "--bootstrap-server",
                address));
        command.addAll(
                fromFile
                        ? List.of("--payload-file", payloads(size).toString())
                        : List.of("--record-size", Integer.toString(size)));
        command.addAll(List.of(
                "--command-config",
                Files.write(processes.directory().resolve(topic + ".properties"), PRODUCER)
                        .toString()));
        return frozen(processes.start(command), topic);
    }

    private Path payloads(int size) throws IOException {
        SplittableRandom random = new SplittableRandom(size);
        List<String> lines = Stream.generate(
                        () -> new String(random.ints(size, 'A', 'Z' + 1).toArray(), 0, size))
                .limit(1024)
                .toList();
        return Files.write(processes.directory().resolve("payloads"), lines);
    }

    private Contender frozen(Processes.Child child, String topic) throws Exception {
        while (!admin.listTopics().names().get().contains(topic) || published(topic) <= PARTITIONS) {
            if (!child.process().isAlive()) {
                throw new IOException("a contender published nothing: " + Files.readString(child.log()));
            }
            Thread.sleep(100);
        }
        child.signal("STOP");
        return new Contender(child, topic);
    }

    private Map<String, Double> turn(Contender contender) throws Exception {
        Processes.Child child = contender.child();
        String topic = contender.topic();
        child.signal("CONT");
        Thread.sleep(SETTLE.toMillis());
        long messages = -published(topic);
        long nanos = -System.nanoTime();
        long cpuNanos = -child.cpuNanos();
        Thread.sleep(TURN.toMillis());
        messages += published(topic);
        nanos += System.nanoTime();
        cpuNanos += child.cpuNanos();
        child.signal("STOP");
        return Map.of(RATE, 1e9 * (double) messages / (double) nanos, CPU, (double) cpuNanos / 1e3 / (double) messages);
    }

    private long published(String topic) throws ExecutionException, InterruptedException {
        Map<TopicPartition, OffsetSpec> ends = IntStream.range(0, PARTITIONS)
                .boxed()
                .collect(Collectors.toMap(
                        partition -> new TopicPartition(topic, partition), partition -> OffsetSpec.latest()));
        return admin.listOffsets(ends).all().get().values().stream()
                .mapToLong(end -> end.offset())
                .sum();
    }
}
