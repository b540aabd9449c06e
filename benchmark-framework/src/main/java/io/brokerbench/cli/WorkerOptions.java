package io.brokerbench.cli;

import io.brokerbench.coordinator.NamedWorker;
import io.brokerbench.http.RemoteWorker;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.JvmChoice;
import io.brokerbench.workload.WorkerUrls;
import io.brokerbench.workload.WorkersFile;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that choose a run's workers. */
final class WorkerOptions {
    private static final Path DEFAULT_FILE = Path.of("workers.yaml");
    private static final int MAX_LOCAL_WORKERS = 64;

    @Option(
            names = {"-w", "--workers"},
            split = ",",
            paramLabel = "URL",
            description = "Worker URLs. With none, and no workers file, this process is the worker.")
    private List<String> urls = new ArrayList<>();

    @Option(
            names = {"-wf", "--workers-file"},
            paramLabel = "FILE",
            description = "YAML with a workers: list (default: ./workers.yaml if it exists).")
    private Path file;

    @Option(names = "--local-workers", paramLabel = "N", description = "Start N worker JVMs on this machine.")
    private Integer local;

    @Option(
            names = {"-x", "--extra"},
            description = "Two thirds of the workers consume, not half.")
    private boolean extraConsumers;

    /** The workers that are running already; none if the run is to supply its own. */
    List<NamedWorker> running(Console console) {
        if (Stream.of(!urls.isEmpty(), file != null, local != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new BadInputException("give only one of --workers, --workers-file and --local-workers");
        }
        if (local != null && (local < 1 || local > MAX_LOCAL_WORKERS)) {
            throw new BadInputException("--local-workers must be from 1 to " + MAX_LOCAL_WORKERS + ", not " + local);
        }
        List<URI> addresses = List.of();
        if (!urls.isEmpty()) {
            addresses = WorkerUrls.parse(urls);
        } else if (file != null) {
            addresses = WorkersFile.read(file);
        } else if (local == null && Files.exists(DEFAULT_FILE)) {
            console.note("using the workers in ./" + DEFAULT_FILE);
            addresses = WorkersFile.read(DEFAULT_FILE);
        }
        return addresses.stream()
                .map(address -> remote(address, Installation.token()))
                .toList();
    }

    /** How many worker JVMs a run starts. A choice of their JVM implies one. */
    int toStart(JvmChoice jvm) {
        if (local != null) {
            return local;
        }
        return jvm.isChosen() ? 1 : 0;
    }

    boolean areChosen() {
        return !urls.isEmpty() || file != null || local != null || Files.exists(DEFAULT_FILE);
    }

    void useLocal(int count) {
        local = count;
    }

    void useExtraConsumers() {
        extraConsumers = true;
    }

    boolean extraConsumers() {
        return extraConsumers;
    }

    static NamedWorker remote(URI address, Optional<String> token) {
        return new NamedWorker(address.toString(), address.getHost(), new RemoteWorker(address, token));
    }
}
