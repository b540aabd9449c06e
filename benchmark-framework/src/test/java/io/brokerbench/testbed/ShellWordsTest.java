package io.brokerbench.testbed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShellWordsTest {
    private static final List<String> AWKWARD =
            List.of("", "a b", "it's", "$(id) `id` $HOME", "\"q\" \\ *", "two\nlines", "~", "é;|&");

    @Test
    void aShellReadsQuotedWordsBackAsTheyWere() throws IOException {
        Process shell = new ProcessBuilder("sh").start();
        try (var input = shell.getOutputStream()) {
            input.write(("printf '%s\\0' " + ShellWords.join(AWKWARD)).getBytes(StandardCharsets.UTF_8));
        }

        assertThat(shell.getInputStream())
                .asString(StandardCharsets.UTF_8)
                .isEqualTo(String.join("\0", AWKWARD) + "\0");
    }

    @Test
    void splittingUndoesEveryKindOfQuoting() {
        assertThat(ShellWords.split(ShellWords.join(AWKWARD))).isEqualTo(AWKWARD);
        assertThat(ShellWords.split(" -o ProxyCommand=\"ssh -W \\\"%h\\\" $gate\"  a\\ b"))
                .containsExactly("-o", "ProxyCommand=ssh -W \"%h\" $gate", "a b");
    }
}
