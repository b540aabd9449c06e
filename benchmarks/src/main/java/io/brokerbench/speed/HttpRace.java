package io.brokerbench.speed;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The HTTP driver beside {@code wrk}, flat out against one local nginx. Each side's rate is its own count of answers. */
final class HttpRace {
    private static final String PEER = "wrk";
    private static final int CONNECTIONS = 64;
    private static final int BODY_BYTES = 1024;

    private HttpRace() {}

    static void run(Processes processes, int rounds, Targets targets) throws Exception {
        Path script = Files.writeString(
                processes.directory().resolve("post.lua"),
                "wrk.method = 'POST'\nwrk.body = string.rep('x', " + BODY_BYTES + ")\n");
        try (Processes.Child server = processes.benchmark(List.of("broker", "http"))) {
            String url = server.await("^ready (\\S+)").group(1);
            for (String method : List.of("GET", "POST")) {
                List<String> peer = new ArrayList<>(
                        List.of(PEER, "--threads", "1", "--connections", "" + CONNECTIONS, "--duration", "10s", url));
                if (method.equals("POST")) {
                    peer.addAll(List.of("--script", script.toString()));
                }
                Race race = new Race()
                        .with(PublishRace.OURS, () -> ours(processes, url, method))
                        .with(PEER, () -> theirs(processes, peer))
                        .run(
                                "HTTP/1.1 " + method + (method.equals("POST") ? " of 1 KiB" : "") + " on " + CONNECTIONS
                                        + " connections, requests a second",
                                rounds,
                                PublishRace.RATE);
                targets.atLeast("rate against wrk", race.ratio(PublishRace.OURS, PEER, PublishRace.RATE), 0.7);
            }
        }
    }

    private static Map<String, Double> ours(Processes processes, String url, String method) throws Exception {
        Path file = Files.createTempDirectory(processes.directory(), "http").resolve("result.json");
        processes
                .run(
                        "http.yaml",
                        file,
                        List.of(
                                "driver.local=false",
                                "driver.url=" + url,
                                "driver.method=" + method,
                                "driver.connections=" + CONNECTIONS,
                                "subscriptionsPerTopic=0",
                                "messageSize=" + BODY_BYTES,
                                "producerRate=max",
                                "warmupDuration=10s",
                                "testDuration=10s"))
                .finish()
                .await("^Result: ");
        return Map.of(
                PublishRace.RATE,
                new ObjectMapper()
                        .readTree(file.toFile())
                        .requiredAt("/summary/publishRate")
                        .doubleValue());
    }

    private static Map<String, Double> theirs(Processes processes, List<String> command) throws Exception {
        return Map.of(
                PublishRace.RATE,
                Double.valueOf(processes
                        .start(command)
                        .finish()
                        .await("^Requests/sec: +([\\d.]+)")
                        .group(1)));
    }
}
