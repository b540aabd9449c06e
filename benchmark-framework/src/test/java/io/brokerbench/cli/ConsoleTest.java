package io.brokerbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class ConsoleTest {
    @Test
    void aLiveLineIsDrawnOverAndWipedBeforeAnythingElse() {
        StringWriter screen = new StringWriter();
        Console console = new Console(new PrintWriter(screen), new PrintWriter(screen), OptionalInt.of(80));

        console.live("one");
        console.live("two");
        console.note("warning");
        console.result("done");

        assertThat(screen.toString()).isEqualTo("\rone\033[K\rtwo\033[K\r\033[Kwarning\ndone");
    }
}
