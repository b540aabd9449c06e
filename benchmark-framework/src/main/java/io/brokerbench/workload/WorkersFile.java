package io.brokerbench.workload;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads a file with a {@code workers:} list. */
public final class WorkersFile {
    private static final String KEY = "workers";

    private WorkersFile() {}

    /**
     * The workers' URLs, at least one, as {@link WorkerUrls} spells them.
     *
     * @throws BadInputException with every problem in the file
     */
    public static List<URI> read(Path path) {
        Findings findings = new Findings();
        SettingsBlock file = new SettingsBlock(WrittenKeys.of(FileKind.WORKERS.read(path), Map.of()), findings);
        List<URI> urls = WorkerUrls.parse(file.items(KEY), findings);
        file.require(KEY, "list the workers' URLs under it");
        file.finish();
        if (urls.isEmpty()) {
            throw file.refusal(KEY, "\"workers\" is empty; list the workers' URLs under it");
        }
        return urls;
    }
}
