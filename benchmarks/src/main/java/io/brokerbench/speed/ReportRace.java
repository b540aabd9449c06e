package io.brokerbench.speed;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/** How long a large report takes to write, and to open in Chromium beside an empty page. */
final class ReportRace {
    private static final String SECONDS = "seconds";
    private static final String EMPTY = "an empty page";
    private static final int RESULTS = 50;
    private static final int INTERVALS_IN_TEN_HOURS = 3600;
    private static final long INTERVAL_MICROS = 10_000_000;

    private final ObjectMapper json = new ObjectMapper();
    private final Processes processes;

    private ReportRace(Processes processes) {
        this.processes = processes;
    }

    static void run(Processes processes, int rounds, Targets targets) throws Exception {
        ReportRace reports = new ReportRace(processes);
        Path seed = processes.directory().resolve("seed.json");
        processes
                .run(
                        "sim.yaml",
                        seed,
                        List.of(
                                "producerRate=20000",
                                "warmupDuration=1s",
                                "testDuration=5s",
                                "driver.stallEvery=1s",
                                "driver.stallFor=100ms"))
                .finish()
                .await("^Report: ");
        Map<String, Path> folders = new LinkedHashMap<>();
        folders.put("fifty results of 5 min", reports.stretched(seed, RESULTS, 300, INTERVAL_MICROS / 10));
        folders.put("one result of 10 h", reports.stretched(seed, 1, INTERVALS_IN_TEN_HOURS, INTERVAL_MICROS));
        Race writing = new Race();
        Path empty =
                Files.writeString(processes.directory().resolve("empty.html"), "<!DOCTYPE html><title>empty</title>");
        Race opening = new Race().with(EMPTY, () -> reports.open(empty));
        folders.forEach((name, folder) -> {
            Path page = folder.resolve("report.html");
            writing.with(
                    name,
                    () -> timed(() -> processes
                            .benchmark(List.of("report", folder.toString(), "-o", page.toString()))
                            .finish()
                            .await("^Report: ")));
            opening.with(name, () -> reports.open(page));
        });
        writing.run("Writing a report", rounds, SECONDS);
        opening.run("Starting Chromium, opening a page and taking a screenshot", rounds, SECONDS);
        folders.keySet()
                .forEach(name -> targets.atMost(
                        "seconds beyond the empty page, " + name,
                        opening.median(name, SECONDS) - opening.median(EMPTY, SECONDS),
                        2));
    }

    /** Copies of a result, each as a setup of its own, whose window's intervals repeat to the length asked for. */
    private Path stretched(Path seed, int copies, int intervals, long micros) throws IOException {
        ObjectNode result = (ObjectNode) json.readTree(seed.toFile());
        List<JsonNode> window = result.get("intervals")
                .valueStream()
                .filter(each -> each.get("phase").asText().equals("measure"))
                .toList();
        ArrayNode longer = result.putArray("intervals");
        for (int i = 0; i < intervals; i++) {
            longer.add(window.get(i % window.size())
                    .<ObjectNode>deepCopy()
                    .put("startMicros", i * micros)
                    .put("lengthMicros", micros));
        }
        Path folder = Files.createDirectory(processes.directory().resolve("results-" + copies));
        for (int copy = 0; copy < copies; copy++) {
            result.withObjectProperty("run").put("id", "copy" + copy).put("driver", "sim " + copy);
            json.writeValue(folder.resolve(copy + ".json").toFile(), result);
        }
        return folder;
    }

    private Map<String, Double> open(Path page) throws Exception {
        Path profile = Files.createTempDirectory(processes.directory(), "profile");
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--window-size=1280,1000",
                "--user-data-dir=" + profile,
                "--screenshot=" + profile.resolve("page.png"),
                page.toUri().toString()));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add(1, "--no-sandbox"); // Chromium does not start as root otherwise.
        }
        return timed(() -> processes.start(command).finish().await("bytes written"));
    }

    private static Map<String, Double> timed(Callable<?> action) throws Exception {
        long start = System.nanoTime();
        action.call();
        return Map.of(SECONDS, (double) (System.nanoTime() - start) / 1e9);
    }
}
