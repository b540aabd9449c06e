package io.brokerbench.it;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Two workers that serve one faulty run after another, as a user's would. */
final class FaultBench implements AutoCloseable {
    private final Path folder;
    private final Launched[] workers = new Launched[2];

    FaultBench(Path parent) throws IOException {
        folder = Files.createTempDirectory(parent, "workers");
        replace(0);
        replace(1);
    }

    void replace(int index) {
        if (workers[index] != null) {
            workers[index].close();
        }
        workers[index] = new Launched(folder, Map.of(), "benchmark-worker", List.of("--port", "0"));
    }

    Launched worker(int index) {
        return workers[index];
    }

    String url(int index) {
        return workers[index].awaitLine("^listening on (\\S+)$").group(1);
    }

    @Override
    public void close() {
        workers[0].close();
        workers[1].close();
    }
}
