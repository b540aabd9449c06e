package io.brokerbench.workload;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A driver file with its overrides. Only its driver knows its keys, so they are checked when it is loaded. */
public final class DriverFile {
    public static final String DRIVER_KEY = "driver";
    private static final String CLASS_KEY = "driverClass";

    private final WrittenKeys keys;

    private DriverFile(WrittenKeys keys) {
        this.keys = keys;
    }

    /**
     * Parses a file.
     *
     * @throws BadInputException if it cannot be read, is not YAML, or is another kind of file
     */
    public static DriverFile read(Path path, Overrides overrides) {
        return new DriverFile(WrittenKeys.of(FileKind.DRIVER.read(path), overrides.driverKeys()));
    }

    /** The file that resolves to these settings, which may have been through JSON. */
    public static DriverFile of(Map<String, Object> resolvedSettings) {
        return new DriverFile(WrittenKeys.of(Node.of(resolvedSettings, Origin.of("driver settings")), Map.of()));
    }

    /** A file that selects a driver and sets nothing else. */
    public static DriverFile ofKind(String kind) {
        return new DriverFile(WrittenKeys.of(Node.of(Map.of(DRIVER_KEY, kind), Origin.of("")), Map.of()));
    }

    /**
     * Starts a fresh reading of the keys.
     *
     * @throws BadInputException if the file does not say which driver it is for
     */
    public Reading open() {
        SettingsBlock settings = new SettingsBlock(keys, new Findings());
        String key = settings.either(DRIVER_KEY, CLASS_KEY);
        Optional<String> selector = settings.parsed(key, "the name of a driver", text -> Optional.of(text.strip()));
        if (selector.isEmpty()) {
            settings.throwProblems();
            throw noSelector();
        }
        return new Reading(key, selector.get(), settings);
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
    public record Reading(String selectorKey, String selector, SettingsBlock settings) {}
}
