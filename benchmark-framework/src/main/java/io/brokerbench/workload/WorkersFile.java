package io.brokerbench.workload;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The machines of a site: URLs as {@link WorkerUrls} spells them, and what to scrape. */
public record WorkersFile(List<URI> workers, List<URI> observers, Scraping scraping) {
    public static final WorkersFile NONE = new WorkersFile(List.of(), List.of(), Scraping.NONE);

    private static final String KEY = "workers";

    /**
     * Reads a file, which names at least one machine.
     *
     * @throws BadInputException with every problem in the file
     */
    public static WorkersFile read(Path path) {
        Findings findings = new Findings();
        SettingsBlock file = new SettingsBlock(WrittenKeys.of(FileKind.WORKERS.read(path), Map.of()), findings);
        WorkersFile read = new WorkersFile(
                WorkerUrls.parse(file.items(KEY), findings),
                WorkerUrls.parse(file.items("observers"), findings),
                Scraping.read(file.block("prometheus"), findings));
        boolean watches = file.has("observers") || file.has("prometheus");
        if (!watches) {
            file.require(KEY, "list the workers' URLs under it");
        }
        file.finish();
        if (read.workers.isEmpty() && (!watches || file.has(KEY))) {
            throw file.refusal(KEY, "\"workers\" is empty; list the workers' URLs under it");
        }
        return read;
    }
}
