package io.brokerbench.speed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * The bundled partitioner workloads on three local brokers, the third of them slowed. One worker and one
 * cluster serve every run, so that no contender meets a cold JVM.
 *
 * @param results where each comparison's results and reports stay
 */
record PartitionerRace(Processes processes, String brokers, String worker, Path results) {
    private static final String RATE = "msg/s";
    private static final String MEAN = "mean, ms";
    private static final String P50 = "p50, ms";
    private static final String P95 = "p95, ms";
    private static final String P99 = "p99, ms";
    private static final String[] SHARES = {"broker-1, %", "broker-2, %", "broker-3, %"};
    private static final String[] MEANS = {"broker-1, mean ms", "broker-2, mean ms", "broker-3, mean ms"};

    static void run(Processes processes, int rounds) throws Exception {
        List<String> command = new ArrayList<>(List.of("broker", "kafka", "--nodes", "3"));
        KafkaRace.BROKER.forEach(setting -> command.addAll(List.of("--config", setting)));
        String workerScript = Processes.HOME.resolve("bin/benchmark-worker").toString();
        try (Processes.Child cluster = processes.benchmark(command);
                Processes.Child worker = processes.start(List.of(workerScript, "--port", "0"))) {
            Matcher ready = cluster.await("^ready (\\S+) pid \\d+,\\d+,(\\d+)$");
            Path results = Files.createTempDirectory(Processes.HOME.resolve("target"), "partitioners-");
            Speed.note("results and reports go to " + results);
            var race = new PartitionerRace(
                    processes, ready.group(1), worker.await("http://\\S+").group(), results);
            race.sweep("warm-up", 1, "producerRate=max", "warmupDuration=0s", "testDuration=12s");
            Processes.Child throttle = throttle(processes, ready.group(2));
            try (throttle) {
                race.compare("slowed-steady", "broker-3 slowed, at the workloads' rate", rounds);
                race.compare("slowed-max", "broker-3 slowed, flat out", rounds, "producerRate=max");
            }
        }
    }

    private static Processes.Child throttle(Processes processes, String pid) throws IOException {
        Path script = processes.directory().resolve("throttle.sh");
        try (InputStream source = PartitionerRace.class.getResourceAsStream("throttle.sh")) {
            Files.copy(source, script);
        }
        return processes.start(List.of("sh", script.toString(), pid));
    }

    private void compare(String name, String title, int rounds, String... keys) throws Exception {
        Map<String, List<Map<String, Double>>> trials = new TreeMap<>();
        // The brokers and the worker are warm already.
        String[] all =
                Stream.concat(Stream.of("warmupDuration=4s"), Stream.of(keys)).toArray(String[]::new);
        for (Path file : sweep(name, rounds, all)) {
            JsonNode result = new ObjectMapper().readTree(file.toFile());
            trials.computeIfAbsent(contender(result), contender -> new ArrayList<>())
                    .add(figures(result));
        }
        Race race = new Race();
        trials.forEach((contender, figures) -> {
            Iterator<Map<String, Double>> each = figures.iterator();
            race.with(contender, each::next);
        });
        race.run("Partitioners, " + title, rounds, RATE, MEAN, P50, P95, P99);
        race.print(SHARES);
        race.print(MEANS);
    }

    /** Runs both workloads, whose trials take turns, and gives the result files. */
    private List<Path> sweep(String name, int rounds, String... keys) throws IOException, InterruptedException {
        Path folder = Files.createDirectory(results.resolve(name));
        List<String> arguments = new ArrayList<>(List.of(
                "--drivers=" + Processes.HOME.resolve("drivers/kafka-three-nodes.yaml"),
                "--workers=" + worker,
                "--trials=" + rounds,
                "--output=" + folder.resolve("r.json"),
                "--set=driver.local=false",
                "--set=driver.commonConfig.bootstrap.servers=" + brokers,
                Processes.HOME.resolve("workloads/partitioners.yaml").toString(),
                Processes.HOME.resolve("workloads/interdependent-groups.yaml").toString()));
        Stream.of(keys).forEach(key -> arguments.add("--set=" + key));
        try (Processes.Child child = processes.benchmark(arguments)) {
            int code = child.process().waitFor();
            Path log = Files.copy(child.log(), folder.resolve("output.txt"));
            if (code != 0) {
                throw new IOException("a run failed; see " + log);
            }
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".json")).toList();
        }
    }

    private static String contender(JsonNode result) {
        JsonNode producer = result.requiredAt("/settings/driver/producerConfig");
        String name = producer.required("partitioner.class").asText().replaceAll(".*\\.", "");
        return name.equals("CostAwarePartitioner")
                ? "cost-aware, groups of "
                        + producer.path("cost.aware.group.size").asText("1")
                : name;
    }

    /** Flat out no message has a due time, so latency counts from the send. A broker's always does. */
    private static Map<String, Double> figures(JsonNode result) {
        JsonNode summary = result.required("summary");
        JsonNode latency = summary.required(summary.hasNonNull("targetRate") ? "publishLatencyMs" : "publishServiceMs");
        Map<String, Double> figures = new HashMap<>();
        figures.put(RATE, summary.required("publishRate").asDouble());
        Map.of(MEAN, "mean", P50, "p50", P95, "p95", P99, "p99")
                .forEach((figure, field) ->
                        figures.put(figure, latency.required(field).asDouble()));
        JsonNode byBroker = result.requiredAt("/partitionStats/brokers");
        double total = byBroker.findValues("acknowledged").stream()
                .mapToDouble(JsonNode::asDouble)
                .sum();
        for (JsonNode broker : byBroker) {
            String name = broker.required("broker").asText();
            figures.put(
                    name + ", %", 100 * broker.requiredAt("/load/acknowledged").asDouble() / total);
            JsonNode mean = broker.at("/load/publishServiceMs/mean");
            if (mean.isNumber()) {
                figures.put(name + ", mean ms", mean.asDouble());
            }
        }
        return figures;
    }
}
