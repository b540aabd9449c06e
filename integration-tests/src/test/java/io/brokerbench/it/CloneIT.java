package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stranger's clone of what is committed, with nothing downloaded yet. */
@Tag("long")
class CloneIT {
    private static final String VERSION = System.getProperty("brokerbench.version");

    private Stranger user;

    @BeforeEach
    void cloneIt(@TempDir Path folder) throws IOException, InterruptedException {
        Programs.require(Files.exists(Launched.HOME.resolve(".git")), "a git checkout");
        user = new Stranger(folder);
        String url = "file://" + Launched.HOME.toRealPath();
        String clone = user.home().resolve("clone").toString();
        assertThat(Programs.succeeds(Programs.find("git"), "clone", "--depth=1", url, clone))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 25})
    void theMainCommandBuildsAndRuns(int java) throws IOException, InterruptedException {
        Launched run = user.onJava(java)
                .runs("cd clone && " + Stranger.MAIN_COMMAND + " && mv ./*.json .. && git status --short > ../changes")
                .exits(0);

        assertThat(run.err())
                .contains("building Brokerbench", "Downloading org.apache.kafka")
                .doesNotContain("WARNING");
        Results.assertAllArrived(run.result(), 40_000);
        assertThat(run.result().at("/workers/0/environment/java").textValue()).contains("VM " + java);
        assertThat(user.home().resolve("changes")).isEmptyFile();
    }

    @Test
    void theApiAndTheKitInstallAndTheExampleBuildsOnThemAlone() throws IOException, InterruptedException {
        Launched build = user.runs("""
                        (cd clone && ./mvnw --batch-mode --quiet -DskipTests --projects driver-tck --also-make install)
                        cp -r clone/examples/driver-spool my-driver && cp -r clone/mvnw clone/.mvn my-driver
                        rm -rf clone
                        cd my-driver && ./mvnw --batch-mode --no-transfer-progress package
                        """).exits(0);

        assertThat(build.out()).containsPattern("Tests run: \\d\\d, Failures: 0, Errors: 0");
        assertInstalled("driver-api", "io/brokerbench/driver/Driver");
        assertInstalled("driver-tck", "io/brokerbench/tck/DriverConformance");
    }

    private void assertInstalled(String artifact, String type) throws IOException {
        String stem = String.join("/", ".m2/repository/io/brokerbench", artifact, VERSION, artifact + "-" + VERSION);
        try (ZipFile sources =
                        new ZipFile(user.home().resolve(stem + "-sources.jar").toFile());
                ZipFile javadoc =
                        new ZipFile(user.home().resolve(stem + "-javadoc.jar").toFile())) {
            assertThat(sources.getEntry(type + ".java")).isNotNull();
            assertThat(javadoc.getEntry(type + ".html")).isNotNull();
        }
    }
}
