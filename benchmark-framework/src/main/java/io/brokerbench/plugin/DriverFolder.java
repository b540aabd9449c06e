package io.brokerbench.plugin;

import io.brokerbench.driver.Driver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** A folder of jars. It is opened when first needed, and its loader then lasts as long as the process. */
final class DriverFolder {
    private final Path path;
    private Contents contents;

    /** The drivers that could be loaded, and what went wrong with the folder, if anything did. */
    record Contents(List<InstalledDriver> drivers, Optional<String> fault) {}

    DriverFolder(Path path) {
        this.path = path;
    }

    String name() {
        return path.getFileName().toString();
    }

    synchronized Contents contents() {
        if (contents == null) {
            contents = open();
        }
        return contents;
    }

    private Contents open() {
        List<InstalledDriver> drivers = new ArrayList<>();
        try {
            URL[] jars = jars();
            if (jars.length == 0) {
                return new Contents(List.of(), Optional.empty());
            }
            ClassLoader loader = new URLClassLoader("driver-" + name(), jars, new DriverApiLoader());
            return ContextLoader.call(loader, () -> {
                ServiceLoader.load(Driver.class, loader).forEach(driver -> drivers.add(InstalledDriver.of(driver)));
                return drivers.isEmpty()
                        ? broken(drivers, "none of its jars has META-INF/services/" + Driver.class.getName())
                        : new Contents(List.copyOf(drivers), Optional.empty());
            });
        } catch (IOException | RuntimeException | LinkageError | ServiceConfigurationError e) {
            return broken(drivers, e.getCause() == null ? e.toString() : e + ": " + e.getCause());
        }
    }

    private Contents broken(List<InstalledDriver> drivers, String cause) {
        return new Contents(List.copyOf(drivers), Optional.of(path + " could not be loaded: " + cause));
    }

    private URL[] jars() throws IOException {
        List<URL> jars = new ArrayList<>();
        for (Path file : list(path)) {
            if (file.getFileName().toString().endsWith(".jar")) {
                jars.add(file.toUri().toURL());
            }
        }
        return jars.toArray(URL[]::new);
    }

    /** A folder's entries by name, so that the class path does not depend on the file system. */
    static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e);
        }
    }
}
