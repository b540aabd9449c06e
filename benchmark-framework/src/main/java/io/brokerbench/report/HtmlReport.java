package io.brokerbench.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.samskivert.mustache.Mustache;
import io.brokerbench.result.Result;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Results as one page that needs no other file and no network. All but the charts reads without scripts. */
public final class HtmlReport {
    /** What the template reads. {@code overview} is null for a single run. */
    record Page(String title, Table overview, List<RunSection> runs, String style, List<Script> scripts) {}

    /** The page's security policy lets only scripts with these hashes run. */
    record Script(String source, String sha256) {}

    private HtmlReport() {}

    /** The page, to be stored as UTF-8. */
    public static String of(List<Result> results) {
        ObjectMapper json = new ObjectMapper();
        List<RunSection> runs = new ArrayList<>();
        results.forEach(result -> runs.add(RunSection.of(runs.size() + 1, result, json)));
        boolean single = runs.size() == 1;
        Page page = new Page(
                single ? runs.get(0).workload() + " on " + runs.get(0).driver() : Wording.answer(results),
                single ? null : ResultTables.overview(results),
                runs,
                resource("report.css"),
                List.of(script("echarts/echarts.min.js"), script("report.js")));
        return Mustache.compiler()
                .withLoader(name -> new StringReader(resource(name + ".html")))
                .compile(resource("report.html"))
                .execute(page);
    }

    private static Script script(String name) {
        String source = resource(name);
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8));
            return new Script(source, Base64.getEncoder().encodeToString(hash));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java runtime has SHA-256", e);
        }
    }

    private static String resource(String name) {
        try (InputStream in = HtmlReport.class.getResourceAsStream(name)) {
            if (in == null) {
                throw new IllegalStateException("the build left out the report's " + name);
            }
            // A browser normalises line ends before it hashes a script.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
