package io.brokerbench.testbed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brokerbench.workload.Overrides;
import io.brokerbench.workload.RunLength;
import io.brokerbench.workload.Testbed;
import io.brokerbench.workload.TestbedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobFilesTest {
    @Test
    void aJobGetsTheUsersVariablesAsTextAndIsNotAskedForTrustAgain(@TempDir Path folder) throws IOException {
        Testbed testbed =
                TestbedReader.read(Files.writeString(folder.resolve("bed.yaml"), "cloud: aws"), Overrides.none());
        Path driver = Files.writeString(folder.resolve("d.yaml"), "driver: sim\nname: ${LABEL}");
        String value = "it's $(echo no) \"text\"\n`echo no`";
        Path job = Files.createDirectory(folder.resolve("job"));

        new JobFiles(testbed, new Site(null, List.of(), Map.of("kafka", new Site.Access("4.0.0", Map.of()))), job)
                .write(new Order(
                        Map.of(driver, "sim"), Map.of(), List.of(), Map.of("LABEL", value), 1, RunLength.ZERO));

        String script = Files.readString(job.resolve("run"));
        String exports = script.substring(0, script.indexOf("trap"));
        Process shell = new ProcessBuilder("sh", "-c", exports + "printenv BROKERBENCH_VALUE_LABEL").start();
        assertThat(new String(shell.getInputStream().readAllBytes(), UTF_8)).isEqualTo(value + "\n");
        assertThat(script).contains(" --trust ");
        assertThat(job.resolve("driver-1/d.yaml")).content().contains("${LABEL}");
        assertThat(Files.getPosixFilePermissions(job.resolve("run")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
