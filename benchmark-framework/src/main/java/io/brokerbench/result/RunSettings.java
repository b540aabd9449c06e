package io.brokerbench.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import java.util.Objects;

/**
 * The resolved workload and driver settings as plain JSON values, with secrets masked.
 *
 * @param fromEnvironment by the dotted key of a driver's setting that names a variable, what tells its value from
 *     another: the value if it can be no secret, or else a keyed digest
 */
public record RunSettings(
        Map<String, Object> workload,
        Map<String, Object> driver,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> fromEnvironment) {

    public RunSettings {
        fromEnvironment = Objects.requireNonNullElse(fromEnvironment, Map.of());
    }
}
