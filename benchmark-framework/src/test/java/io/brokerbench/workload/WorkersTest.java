package io.brokerbench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkersTest {
    private SampleFiles files;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        files = new SampleFiles(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "http://localhost:8080/, http://localhost:8080",
        "localhost:8080, http://localhost:8080",
        "HTTPS://LocalHost:443/Bench//, https://localhost/Bench",
        "[::1]:9000, http://[::1]:9000"
    })
    void eachAddressHasOneSpelling(String written, URI expected) {
        assertThat(WorkerUrls.parse(List.of(written, " "))).containsExactly(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost", "ftp://localhost:21", "localhost:99999", "http://", "local host:80", ":8080"})
    void anythingElseIsRefusedByName(String url) {
        assertThat(files.problems(() -> WorkerUrls.parse(List.of(url))))
                .containsExactly("--workers: \"" + url + "\" is not a worker's URL; write http://HOST:PORT");
    }

    @ParameterizedTest
    @ValueSource(strings = {"http://me:hunter2@localhost:1", "me:hun/ter2@localhost:1", "localhost:1?token=hunter2"})
    void credentialsAreRefusedAndNotShown(String url) {
        assertThat(files.problems(() -> WorkerUrls.parse(List.of(url))))
                .singleElement()
                .asString()
                .contains("BROKERBENCH_TOKEN")
                .doesNotContain("hun");
    }

    @Test
    void aFileKeepsItsOrder() {
        assertThat(WorkersFile.read(files.write("w.yaml", "workers:\n- localhost:2\n- http://localhost:1/\n")))
                .containsExactly(URI.create("http://localhost:2"), URI.create("http://localhost:1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            workers:;- localhost:1;- http://localhost:1/ | w.yaml:3:3: the worker http://localhost:1 is listed twice
            workers: []                                  | w.yaml:1:1: "workers" is empty
            workers:                                     | w.yaml:1:1: "workers" is missing
            worker: [localhost:1]                        | w.yaml:1:1: unknown key "worker"; did you mean "workers"?
            workers:;- localhost: 1                      | w.yaml:2:3: "workers" takes plain values
            """)
    void aBadFileIsRefusedByLine(String lines, String expected) {
        Path file = files.write("w.yaml", lines.replace(';', '\n'));

        assertThat(files.problems(() -> WorkersFile.read(file)))
                .singleElement()
                .asString()
                .startsWith(expected);
    }
}
