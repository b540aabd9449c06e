package io.brokerbench.workload;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each kind of settings file, as editors save it and as people type it. */
class SavedFilesTest {
    private SampleFiles files;

    @BeforeEach
    void useFolder(@TempDir Path folder) {
        files = new SampleFiles(folder);
    }

    @ParameterizedTest
    @EnumSource
    void encodingsAndLineEndsChangeNothing(SampleFormat format) {
        String text = format.text();
        String windows = "\uFEFF" + text.replace("\n", "\r\n");
        Object clean = read(format, text);

        Map.of(
                        "mark and CRLF", windows.getBytes(UTF_8),
                        "Notepad's Unicode", windows.getBytes(UTF_16LE),
                        "big-endian", text.getBytes(UTF_16),
                        "CR", text.replace('\n', '\r').getBytes(UTF_8),
                        "no last line end", text.strip().getBytes(UTF_8))
                .forEach((name, bytes) -> assertThat(format.read(files.write("as saved.YML", bytes)))
                        .as(name)
                        .isEqualTo(clean));
    }

    @ParameterizedTest
    @EnumSource
    void otherSpellingsChangeNothing(SampleFormat format) {
        String text = format.text();
        Object clean = read(format, text);
        assertThat(read(format, text.replace("1000", "999"))).isNotEqualTo(clean);

        for (String spelt : new String[] {
            text.replace("1000", "\"1000\""),
            text.replace("1000", "'1000'"),
            text.replace("1000", "1_000"),
            text.replace("1000", "1e3"),
            text.replace("1000", "1.0E+3"),
            "x-value: &value 1000\n" + text.replace("1000", "*value"),
            "x-all: &all\n" + text.indent(2) + "<<: *all\n",
            "---\n" + text + "...\n",
            "%YAML 1.1\n---\n" + text + "---\n",
            text.replace("\n", "  # why\n   \n"),
            text.replace("\n", " \n"),
            text + format.optionalKey() + ":\n",
            text + format.optionalKey() + ": ~\n",
            text + format.optionalKey() + ": ''\n",
            Pattern.compile("sync|sim|aws|EUR|key_round_robin|http://host|(?<=\\d)m?s\\b")
                    .matcher(text)
                    .replaceAll(word -> otherCase(word.group()))
        }) {
            assertThat(read(format, spelt)).as(spelt).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @EnumSource
    void whatCannotBeReadIsNamedWithItsLine(SampleFormat format) {
        String text = format.text();
        long lines = text.lines().count();

        Map.of(
                        text + text,
                        "f.yaml:" + (lines + 1) + ":1: .* is set twice, on lines 1 and .*",
                        text + "---\n" + text,
                        "f.yaml:" + (lines + 2) + ":1: a second YAML document .*",
                        text.replace("\n  ", "\n\t"),
                        "f.yaml:\\d+:1: not valid YAML: a tab.*",
                        "```yaml\n" + text,
                        "f.yaml:1:1: a Markdown code fence.*",
                        text.replace("1000", "1,000"),
                        "f.yaml:\\d+:\\d+: .*not \"1,000\"; write thousands as .*",
                        text.replace("1000", "1 000"),
                        "f.yaml:\\d+:\\d+: .*not \"1 000\"; write thousands as .*",
                        "",
                        "f.yaml: the file is empty")
                .forEach((broken, message) -> assertThat(files.problems(() -> read(format, broken)))
                        .as(broken)
                        .first()
                        .asString()
                        .matches(message));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            producerRate=10.000  | write thousands as 10000
            producerRate=2.500   | write thousands as 10000
            topics=1.000         | write thousands as 10000
            topics=1.000.000     | write thousands as 10000
            testDuration=1,5s    | the decimal mark is a point
            maxFailedRatio=0,125 | the decimal mark is a point
            """)
    void aNumberThatReadsDifferentlyAbroadIsNotGuessedAt(String setting, String fix) {
        assertThat(files.workloadProblems(SampleFiles.MINIMAL, setting))
                .singleElement()
                .asString()
                .contains(fix);
    }

    private Object read(SampleFormat format, String text) {
        return format.read(files.write("f.yaml", text));
    }

    private static String otherCase(String word) {
        String upper = word.toUpperCase(Locale.ROOT);
        return word.equals(upper) ? word.toLowerCase(Locale.ROOT) : upper;
    }
}
