package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The scripts through links, from another folder, in a checkout with spaces in its path, and in other locales. */
class PlacesIT {
    @TempDir
    Path folder;

    private Path work;

    @BeforeEach
    void linkToACheckoutWithSpaces() throws IOException {
        Path checkout = Files.createDirectories(folder.resolve("my check out"));
        try (Stream<Path> scripts = Files.walk(Launched.HOME.resolve("bin"))) {
            for (Path script : scripts.toList()) {
                Files.copy(
                        script, checkout.resolve(Launched.HOME.relativize(script)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        for (String name : List.of("target", "drivers", "workloads")) {
            Files.createSymbolicLink(checkout.resolve(name), Launched.HOME.resolve(name));
        }
        work = Files.createDirectories(folder.resolve("my work"));
        for (String name : List.of("benchmark", "benchmark-worker", "testbed")) {
            Files.createSymbolicLink(folder.resolve("to " + name), Path.of("my check out/bin", name));
            Files.createSymbolicLink(work.resolve(name), Path.of("../to " + name));
        }
    }

    @Test
    void aRunWithAWorkerOfItsOwnInTurkish() throws IOException {
        Files.writeString(work.resolve("my load.yaml"), """
                messageSize: 100
                producerRate: 1234.5
                arrivals: POISSON
                warmupDuration: 0s
                testDuration: 0.3S
                """);

        Launched run = shell(
                        Map.of("JVM_OPTS", "-Duser.language=tr -Duser.country=TR"),
                        "./benchmark -d sim.yaml --local-workers 1 -o 'my results/a run.json' 'my load.yaml'")
                .exits(0);

        assertThat(run.result().at("/summary/targetRate").doubleValue()).isEqualTo(1234.5);
        assertThat(run.out()).contains("target 1,235");
        assertThat(work.resolve("my results/a run.html")).content().contains("my load");
    }

    @Test
    void aFileWithAnAccentIsFoundInALocaleThatIsNotInstalled() {
        // The shell spells the name, since this JVM's own locale may not be able to.
        Launched run = shell(Map.of("LC_ALL", "xx_XX.UTF-8"), """
                name=$(printf 'Pr\\303\\274fung.yaml')
                printf 'messageSize: 100\\nproducerRate: 1\\ntestDuration: 1s' > "$name"
                ./benchmark validate --json "$name"
                code=$?
                rm "$name"
                exit $code
                """);

        assertThat(run.exits(0).out()).contains("\"Prüfung\"");
    }

    @Test
    void theOtherScriptsFindTheirCheckout() {
        assertThat(shell(Map.of(), "./benchmark-worker --help && ./testbed --help")
                        .exits(0)
                        .out())
                .contains("--stats-port", "down");
    }

    private Launched shell(Map<String, String> environment, String script) {
        // The temporary folder lies in this one, and an option in JVM_OPTS can hold no blank.
        String start = "export BROKERBENCH_BUILD=never JVM_OPTS=\"${JVM_OPTS%%-Djava.io.tmpdir=*}\"\n";
        return new Launched(work, environment, "/bin/sh", List.of("-c", start + script));
    }
}
