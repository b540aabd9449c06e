package io.brokerbench.cli;

import io.brokerbench.result.ResultFiles;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Names each run's result file. */
final class OutputNames {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd-HH-mm-ss", Locale.ROOT);
    private static final int LONGEST_PART = 80;

    private final Path output;
    private final boolean severalRuns;
    private final Set<String> used = new HashSet<>();

    /** {@code output} is null if the user chose no name. */
    OutputNames(Path output, boolean severalRuns) {
        this.output = output;
        this.severalRuns = severalRuns;
    }

    Path next(String workload, String driver) {
        if (output != null && !severalRuns) {
            return output;
        }
        String run = safe(workload) + "-" + safe(driver);
        Path first = output == null
                ? Path.of(run + "-" + TIME.format(LocalDateTime.now(ZoneId.systemDefault())) + ".json")
                : ResultFiles.withSuffix(output, "-" + run);
        Path name = first;
        // Lower case, since some file systems tell no names apart by it.
        for (int n = 2;
                (output == null && ResultFiles.taken(name))
                        || !used.add(name.toString().toLowerCase(Locale.ROOT));
                n++) {
            name = ResultFiles.withSuffix(first, "-" + n);
        }
        return name;
    }

    /** A name as part of a file name that every file system, locale and shell takes. */
    static String safe(String name) {
        String plain = name.replaceAll("[^A-Za-z0-9._]+", "-").replaceAll("^[.-]+|[.-]+$", "");
        return plain.isEmpty() ? "run" : plain.substring(0, Math.min(plain.length(), LONGEST_PART));
    }
}
