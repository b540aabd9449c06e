package io.brokerbench.cli;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Driver;
import io.brokerbench.local.Artifacts;
import io.brokerbench.plugin.Supplies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds a checkout's drivers and fetches client versions when a file first asks for them, so that
 * nobody downloads the client of a broker that they do not run.
 */
record CheckoutSupplies(Installation installation, Console console) implements Supplies {
    private static final String MODULE_PREFIX = "driver-";
    private static final String SERVICE_FILE = "src/main/resources/META-INF/services/" + Driver.class.getName();

    @Override
    public List<Path> fetch(List<String> artifacts) {
        return new Artifacts(console::note).fetch(artifacts, List.of());
    }

    @Override
    public Set<String> buildable() {
        String[] names = installation.home().toFile().list();
        if (names == null || "never".equals(System.getenv("BROKERBENCH_BUILD"))) {
            return Set.of();
        }
        return Stream.of(names)
                .filter(name -> name.startsWith(MODULE_PREFIX)
                        && Files.exists(installation.home().resolve(name).resolve(SERVICE_FILE)))
                .map(name -> name.substring(MODULE_PREFIX.length()))
                .collect(Collectors.toSet());
    }

    @Override
    public Path build(String kind) {
        try {
            Process build = new ProcessBuilder(
                            installation.home().resolve("bin/lib/build").toString(), kind)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            if (!succeeds(build)) {
                throw new BrokerException("the " + kind + " driver was not built");
            }
        } catch (IOException e) {
            throw new BrokerException("cannot build the " + kind + " driver", e);
        }
        return installation.builtDrivers().resolve(kind);
    }

    private static boolean succeeds(Process build) {
        try {
            return build.waitFor() == 0;
        } catch (InterruptedException e) {
            List<ProcessHandle> maven = build.descendants().toList();
            build.destroy();
            maven.forEach(ProcessHandle::destroy);
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
