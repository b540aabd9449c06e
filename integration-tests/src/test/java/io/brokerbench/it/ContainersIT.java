package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All that can be tried without a container engine. */
@Tag("deployment")
class ContainersIT {
    private static final String CHART =
            Launched.HOME.resolve("deploy/helm/brokerbench").toString();

    @TempDir
    Path folder;

    @Test
    void theChartPassesLintAndItsJobNamesEveryWorker() throws IOException {
        helm("lint", "--strict", CHART).exits(0);
        Files.writeString(
                folder.resolve("values.yaml"),
                "workers: {count: 3}\ncoordinator: {args: [--set, 'name=$(BROKERBENCH_TOKEN)'], files: {a.yaml: '{{ .Release.Name }}'}}");

        assertThat(helm("template", "trial", CHART, "-f", "values.yaml")
                        .exits(0)
                        .out())
                .contains(
                        "replicas: 3",
                        "\"trial-worker-0.trial-worker:8080,trial-worker-1.trial-worker:8080,trial-worker-2.trial-worker:8080\"")
                .contains("name=$$(BROKERBENCH_TOKEN)", "{{ .Release.Name }}")
                .containsPattern("token: \"[\\w+/]{64}\"");
        assertThat(helm("template", "trial", CHART, "--set", "coordinator.enabled=false,tokenSecret=mine")
                        .exits(0)
                        .out())
                .contains("name: \"mine\"")
                .doesNotContain("kind: Job", "kind: Secret");
        assertThat(helm("template", "trial", CHART, "--set", "workers.cuont=3")
                        .exits(1)
                        .err())
                .contains("cuont");
    }

    @Test
    void theComposeFileNeedsATokenAndPublishesNoPort() throws IOException {
        List<String> arguments = List.of(
                "-f", Launched.HOME.resolve("deploy/container/compose.yaml").toString(), "config", "--format", "json");
        String compose = Programs.find("docker-compose");
        assertThat(new Launched(folder, Map.of(), compose, arguments).exits(1).err())
                .contains("BROKERBENCH_TOKEN");

        JsonNode services = new ObjectMapper()
                .readTree(new Launched(folder, Map.of("BROKERBENCH_TOKEN", "t"), compose, arguments)
                        .exits(0)
                        .out())
                .get("services");

        assertThat(services.fieldNames()).toIterable().containsExactly("coordinator", "worker-0", "worker-1");
        assertThat(services.findValues("ports")).isEmpty();
        JsonNode build = services.at("/coordinator/build");
        assertThat(Path.of(
                        build.get("context").asText(), build.get("dockerfile").asText()))
                .isRegularFile();
    }

    @Test
    void whatTheImageHoldsRunsABenchmark() {
        new Launched(
                        folder,
                        Map.of(),
                        Launched.HOME.resolve("deploy/container/assemble").toString(),
                        List.of("image"))
                .exits(0);

        assertThat(new Launched(
                                folder,
                                Map.of(),
                                folder.resolve("image/bin/benchmark").toString(),
                                List.of(
                                        "run --local-workers 1 --drivers sim.yaml 1-partition-latency.yaml --set warmupDuration=0s --set testDuration=200ms"
                                                .split(" ")))
                        .exits(0)
                        .out())
                .contains("0 lost");
    }

    private Launched helm(String... arguments) {
        return new Launched(folder, Map.of("KUBECONFIG", "/dev/null"), Programs.find("helm"), List.of(arguments));
    }
}
