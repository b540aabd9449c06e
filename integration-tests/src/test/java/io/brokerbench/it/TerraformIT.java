package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("deployment")
class TerraformIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"aws", "gcp"})
    void aModuleIsFormattedAndValidAndPlansWhatItShould(String cloud) {
        Path module = Launched.HOME.resolve("deploy/terraform").resolve(cloud);
        new Launched(folder, Map.of(), Programs.find("cp"), List.of("-rL", module.toString(), "module")).exits(0);

        for (String command : List.of("fmt -check -recursive -diff", "init -input=false", "validate")) {
            terraform(command).exits(0);
        }
        assertThat(terraform("test").exits(0).out()).containsPattern("Success! [1-9] passed, 0 failed");
    }

    private Launched terraform(String command) {
        return new Launched(
                folder,
                Map.of("CHECKPOINT_DISABLE", "1"),
                Programs.find("terraform"),
                List.of(("-chdir=module " + command + " -no-color").split(" ")));
    }
}
