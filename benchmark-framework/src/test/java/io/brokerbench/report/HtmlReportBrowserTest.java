package io.brokerbench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportBrowserTest {
    private static final Pattern DRAWING = Pattern.compile("<svg.*?</svg>", Pattern.DOTALL);

    @TempDir
    Path folder;

    @Test
    void chromiumDrawsEveryChartWithoutComplaintAndAHostileNameStaysText() throws Exception {
        Path page = Files.writeString(
                folder.resolve("report.html"),
                HtmlReport.of(List.of(
                        SampleRun.saying(SampleRun.HOSTILE).result(),
                        SampleRun.failedAtTheStart().result())));
        Path dom = folder.resolve("dom.html");
        Path log = folder.resolve("chromium.log");

        render(page, dom, log);

        // A script error, and anything that the security policy blocks, is logged to the console.
        assertThat(Files.readAllLines(log)).noneMatch(line -> line.contains(":CONSOLE"));
        String document = Files.readString(dom);
        String body = document.substring(0, document.lastIndexOf("</main>"));
        assertThat(body)
                .contains("<h2>1. &lt;/script&gt;&lt;b&gt;x &lt;!-- {{title}}")
                .doesNotContain("<b>");
        assertThat(DRAWING.matcher(body).results().map(MatchResult::group))
                .hasSize(5)
                .allSatisfy(svg -> assertThat(svg)
                        .as("a line of ten points or more, and a unit")
                        .containsPattern("<path d=\"M[^\"L]+(L[^\"L]+){9,}\"[^>]* stroke=\"#0072b2\"")
                        .containsAnyOf(">msg/s<", ">messages<", ">ms (log scale)<"));
    }

    private void render(Path page, Path dom, Path log) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                chromium().toString(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--enable-logging=stderr",
                "--dump-dom"));
        if ("root".equals(System.getProperty("user.name"))) {
            command.add("--no-sandbox"); // Chromium does not start as root otherwise.
        }
        command.add(page.toUri().toString());
        Process browser = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(browser.waitFor(2, TimeUnit.MINUTES))
                    .as("chromium ended")
                    .isTrue();
            assertThat(browser.exitValue()).as(Files.readString(log)).isZero();
        } finally {
            browser.descendants().forEach(ProcessHandle::destroyForcibly);
            browser.destroyForcibly();
        }
    }

    private static Path chromium() {
        Optional<Path> found = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                .flatMap(directory -> Stream.of(Path.of(directory, "chromium"), Path.of(directory, "chromium-browser")))
                .filter(Files::isExecutable)
                .findFirst();
        assumeTrue(found.isPresent() || "true".equals(System.getenv("CI")), "chromium is not on the PATH");
        return found.orElseThrow(() -> new AssertionError("chromium is not on the PATH, and CI=true requires it"));
    }
}
