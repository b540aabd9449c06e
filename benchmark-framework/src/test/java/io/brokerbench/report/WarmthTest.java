package io.brokerbench.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brokerbench.result.Result;
import io.brokerbench.result.ResultReader;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarmthTest {
    @TempDir
    Path folder;

    @Test
    void aJvmThatCompiledForMostOfTheWindowIsNamed() throws IOException {
        Result cold = compiling(0.9, 0.1);
        Result warm = compiling(0.2, 0.1);

        assertThat(TerminalSummary.of(cold)).contains("The JIT compilers of kafka-1 worked");
        assertThat(HtmlReport.of(List.of(cold, warm))).contains("a JVM was still compiling");
        assertThat(TerminalSummary.of(warm)).doesNotContain("Cold JVM");
    }

    private Result compiling(double broker, double worker) throws IOException {
        JsonNode stored = new ObjectMapper().readTree(new File("src/test/resources/io/brokerbench/cli/format-1.json"));
        ((ObjectNode) stored.at("/summary/usage/kafka-1"))
                .putArray("jvm.jit")
                .add(broker)
                .add(1);
        ((ObjectNode) stored.at("/summary/usage/worker-0"))
                .putArray("jvm.jit")
                .add(worker)
                .add(1);
        return ResultReader.read(Files.writeString(folder.resolve("result.json"), stored.toString()));
    }
}
