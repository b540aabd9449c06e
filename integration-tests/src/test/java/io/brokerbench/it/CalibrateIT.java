package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whether a time or a rate is within its tolerance depends on the machine, so only the counts must be. */
@Tag("alone")
@Tag("conformance")
class CalibrateIT {
    @Test
    void everyCaseIsMeasuredTheCountsAreExactAndTheExitCodeFollowsTheReadings(@TempDir Path folder) throws IOException {
        try (Launched calibrate = Launched.benchmark(folder, "calibrate --json")) {
            Launched.await("the calibration to end", () -> !calibrate.alive());
            List<JsonNode> readings =
                    new ObjectMapper().readTree(calibrate.out()).valueStream().toList();

            assertThat(readings).as(calibrate.err()).isNotEmpty();
            calibrate.exits(
                    readings.stream().allMatch(reading -> reading.required("holds")
                                    .booleanValue())
                            ? 0
                            : 3);
            assertThat(readings).allSatisfy(reading -> {
                assertThat(reading.required("measured").isNumber())
                        .as(reading.toString())
                        .isTrue();
                assertThat(calibrate.err())
                        .contains(reading.required("situation").textValue());
            });
            assertThat(readings)
                    .filteredOn(reading -> reading.required("unit").textValue().equals("messages"))
                    .allMatch(reading -> reading.required("holds").booleanValue())
                    .extracting(reading -> reading.get("figure").textValue(), reading -> reading.get("measured")
                            .doubleValue())
                    .contains(
                            tuple("lost", 100.0),
                            tuple("duplicated", 100.0),
                            tuple("outOfOrder", 100.0),
                            tuple("failed", 100.0));
        }
    }
}
