package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A user who is not root and has never run Brokerbench or Maven, but has this machine's Maven settings. */
final class Stranger {
    /** The README's, with a short warm-up. */
    static final String MAIN_COMMAND =
            "bin/benchmark --drivers kafka.yaml --set warmupDuration=5s workloads/1-topic-100-partitions.yaml";

    private static final boolean UNDER_ROOT = System.getProperty("user.name").equals("root");
    private static final String NOBODY = "65534";
    private static final List<String> FORGOTTEN = List.of(
            "BROKERBENCH_BUILD",
            "BROKERBENCH_CACHE",
            "JVM_OPTS",
            "MAVEN_USER_HOME",
            "XDG_CACHE_HOME",
            "XDG_STATE_HOME");

    private final Path home;
    private Path jdk = Path.of(System.getProperty("java.home"));

    /** Its home is made in this folder. */
    Stranger(Path folder) throws IOException {
        admit(folder);
        home = Files.createDirectory(folder.resolve("home"));
        Path settings = Path.of(System.getProperty("user.home"), ".m2/settings.xml");
        if (Files.exists(settings)) {
            Files.copy(settings, Files.createDirectory(home.resolve(".m2")).resolve("settings.xml"));
        }
    }

    /** Lets others into a temporary folder. */
    static void admit(Path folder) throws IOException {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    Path home() {
        return home;
    }

    /** Chooses among the installed JDKs. */
    Stranger onJava(int release) throws IOException {
        List<Path> installed = new ArrayList<>(List.of(jdk));
        try (Stream<Path> siblings = Files.list(jdk.getParent())) {
            siblings.sorted().forEach(installed::add);
        }
        Optional<Path> found = Optional.empty();
        for (Path each : installed) {
            Path facts = each.resolve("release");
            if (found.isEmpty()
                    && Files.exists(facts)
                    && Files.readString(facts).contains("JAVA_VERSION=\"" + release)) {
                found = Optional.of(each);
            }
        }
        Programs.require(found.isPresent(), "a JDK " + release + " in " + jdk.getParent());
        jdk = found.orElseThrow();
        return this;
    }

    /** Starts a script in its home, all of which becomes its own first. */
    Launched runs(String script) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Programs.find("env")));
        if (UNDER_ROOT) {
            assertThat(Programs.succeeds("chown", "-hR", NOBODY + ":" + NOBODY, home.toString()))
                    .isTrue();
            command.addAll(
                    0, List.of(Programs.find("setpriv"), "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
        }
        FORGOTTEN.forEach(name -> command.addAll(List.of("-u", name)));
        // Maven goes by the account's folder, and not by HOME.
        command.addAll(List.of("HOME=" + home, "MAVEN_OPTS=-Duser.home=" + home, "JAVA_HOME=" + jdk));
        command.addAll(List.of("bash", "-ec", script));
        return new Launched(home, Map.of(), command.get(0), command.subList(1, command.size()))
                .within(Duration.ofMinutes(10));
    }
}
