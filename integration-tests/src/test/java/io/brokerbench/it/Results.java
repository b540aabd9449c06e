package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.stream.Stream;

/** Checks on a result file. */
final class Results {
    private Results() {}

    static long count(JsonNode result, String name) {
        return result.requiredAt("/summary/messages/" + name).longValue();
    }

    static String verdict(JsonNode result) {
        return result.requiredAt("/summary/verdict").textValue();
    }

    /** Whether the rate was held depends on the machine, so that is no part of this. */
    static void assertAllArrived(JsonNode result, long expected) {
        assertThat(verdict(result)).as(result.at("/summary/reason").asText()).isIn("ok", "saturated");
        assertThat(Stream.of("expected", "received", "failed", "outOfOrder").map(name -> count(result, name)))
                .containsExactly(expected, expected, 0L, 0L);
    }
}
