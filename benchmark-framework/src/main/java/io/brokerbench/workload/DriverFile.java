package io.brokerbench.workload;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** A driver file with its overrides. Only its driver knows its keys, so they are checked when it is loaded. */
public final class DriverFile {
    public static final String DRIVER_KEY = "driver";
    private static final String CLASS_KEY = "driverClass";

    private final WrittenKeys keys;
    private final Optional<Path> path;

    private DriverFile(WrittenKeys keys, Optional<Path> path) {
        this.keys = keys;
        this.path = path;
    }

    /**
     * Parses a file.
     *
     * @throws BadInputException if it cannot be read, is not YAML, or is another kind of file
     */
    public static DriverFile read(Path path, Overrides overrides) {
        return new DriverFile(WrittenKeys.of(FileKind.DRIVER.read(path), overrides.driverKeys()), Optional.of(path));
    }

    /** The same file, as it was read, with other overrides. */
    public DriverFile with(Overrides overrides) {
        return new DriverFile(keys.with(overrides.driverKeys(), Variables.NONE), path);
    }

    /** The file that resolves to these settings, which may have been through JSON. */
    public static DriverFile of(Map<String, Object> resolvedSettings) {
        return new DriverFile(
                WrittenKeys.of(Node.of(resolvedSettings, Origin.of("driver settings")), Map.of()), Optional.empty());
    }

    /** A file that selects a driver and sets nothing else. */
    public static DriverFile ofKind(String kind) {
        return new DriverFile(
                WrittenKeys.of(Node.of(Map.of(DRIVER_KEY, kind), Origin.of("")), Map.of()), Optional.empty());
    }

    /**
     * Starts a fresh reading of the keys.
     *
     * @throws BadInputException if the file does not say which driver it is for
     */
    public Reading open() {
        Findings findings = new Findings();
        SettingsBlock settings = new SettingsBlock(keys, findings);
        String key = settings.either(DRIVER_KEY, CLASS_KEY);
        Optional<String> selector = settings.parsed(key, "the name of a driver", text -> Optional.of(text.strip()));
        if (selector.isEmpty()) {
            settings.throwProblems();
            throw noSelector();
        }
        return new Reading(key, selector.get(), settings, list -> paths(list, settings, findings));
    }

    private List<NamedPath> paths(String key, SettingsBlock settings, Findings findings) {
        boolean overridden = keys.overrides().containsKey(key);
        Optional<String> base = path.map(file -> overridden ? "the working folder" : "the driver file's folder");
        List<NamedPath> paths = new ArrayList<>();
        for (Node.Scalar item : settings.items(key)) {
            try {
                Path given = Path.of(item.text().strip());
                Path found = path.filter(file -> !overridden)
                        .map(file -> file.resolveSibling(given))
                        .orElse(given)
                        .toAbsolutePath();
                paths.add(
                        new NamedPath(found, base, problem -> findings.problem(item.origin(), found + " " + problem)));
            } catch (InvalidPathException e) {
                findings.problem(item.origin(), Quoted.key(key) + " must list paths of files");
            }
        }
        return paths;
    }

    private BadInputException noSelector() {
        Optional<String> misspelt = Spelling.closest(CLASS_KEY, keys.inFile().keySet())
                .or(() -> Spelling.closest(DRIVER_KEY, keys.inFile().keySet()));
        return misspelt.map(keys::originOf)
                .orElse(keys.origin())
                .refuse("no driver is named; set \"driver\" (as in \"driver: kafka\") or \"driverClass\"");
    }

    /**
     * One reading of the file.
     *
     * @param selectorKey {@code driver} or {@code driverClass}, whichever selects the driver
     * @param selector that key's value
     */
    public record Reading(
            String selectorKey, String selector, SettingsBlock settings, Function<String, List<NamedPath>> pathLists) {
        /** The files that a key lists. */
        public List<NamedPath> paths(String key) {
            return pathLists.apply(key);
        }
    }

    /**
     * A file that a driver file names.
     *
     * @param path absolute
     * @param base in words, where a relative path started; empty in resolved settings, which have none
     */
    public record NamedPath(Path path, Optional<String> base, Consumer<String> problems) {
        /** Notes a problem at the line that names the file. It continues a sentence that starts with the path. */
        public void reject(String problem) {
            problems.accept(problem);
        }
    }
}
