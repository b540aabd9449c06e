package io.brokerbench.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.brokerbench.result.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The schema of a result names exactly the fields that can be written, and accepts a real one. */
class ResultSchemaIT {
    private final Schema schema = new Schema("result");
    private final Set<List<Object>> compared = new HashSet<>();

    @Test
    void aRealResultPassesAndADamagedOneDoesNot(@TempDir Path folder) throws IOException, InterruptedException {
        ObjectNode result = run(folder);

        assertThat(schema.objectionsTo(result)).isEmpty();
        assertThat(names(schema.root().get("properties")))
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                names(result).stream(),
                                fieldsOf(Schema.JSON.constructType(Result.class)).stream()
                                        .map(BeanPropertyDefinition::getName))
                        .distinct()
                        .toList());

        result.withObject("/summary").put("verdict", "fine").remove("messages");
        assertThat(schema.objectionsTo(result))
                .anyMatch(objection -> objection.contains("verdict"))
                .anyMatch(objection -> objection.contains("messages"));
    }

    @Test
    void theResultOfTheFirstReleasePasses() {
        Path kept = Schema.HOME.resolve("benchmark-framework/src/test/resources/io/brokerbench/cli/format-1.json");

        assertThat(schema.objectionsTo(Schema.read(kept))).isEmpty();
    }

    @Test
    void everyRecordInAResultHasItsFieldsNamed() {
        for (BeanPropertyDefinition field : fieldsOf(Schema.JSON.constructType(Result.class))) {
            compare(field.getPrimaryType(), schema.root().at("/properties/" + field.getName()), field.getName());
        }
        assertThat(compared).isNotEmpty();
    }

    private void compare(JavaType type, JsonNode given, String path) {
        // What may be null is written as that or null.
        JsonNode part = schema.resolve(given.has("anyOf") ? given.at("/anyOf/0") : given);
        if (type.isContainerType()) {
            compare(type.getContentType(), part.path(type.isMapLikeType() ? "additionalProperties" : "items"), path);
        } else if (type.isEnumType()) {
            assertThat(part.path("enum").valueStream().filter(value -> !value.isNull()))
                    .as(path)
                    .containsExactlyInAnyOrderElementsOf(
                            Schema.JSON.valueToTree(type.getRawClass().getEnumConstants()));
        } else if (type.getRawClass().getName().startsWith("io.brokerbench.")) {
            if (describe(type).findJsonValueAccessor() != null) {
                compare(describe(type).findJsonValueAccessor().getType(), given, path);
            } else if (compared.add(List.of(type, part))) {
                List<BeanPropertyDefinition> fields = fieldsOf(type);
                List<String> written =
                        fields.stream().map(BeanPropertyDefinition::getName).toList();
                if (describe(type).findExpectedFormat().getShape() == JsonFormat.Shape.ARRAY) {
                    assertThat(part.path("items").findValuesAsText("title"))
                            .as(path)
                            .isEqualTo(written);
                    return;
                }
                assertThat(names(part.path("properties"))).as(path).containsExactlyInAnyOrderElementsOf(written);
                fields.forEach(field -> compare(
                        field.getPrimaryType(),
                        part.at("/properties/" + field.getName()),
                        path + "." + field.getName()));
            }
        }
    }

    private static BeanDescription describe(JavaType type) {
        return Schema.JSON.getSerializationConfig().introspect(type);
    }

    private static List<BeanPropertyDefinition> fieldsOf(JavaType type) {
        return describe(type).findProperties().stream()
                .filter(BeanPropertyDefinition::couldSerialize)
                .toList();
    }

    private static List<String> names(JsonNode object) {
        return object.propertyStream().map(Map.Entry::getKey).toList();
    }

    private static ObjectNode run(Path folder) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(Schema.HOME.resolve("bin/benchmark").toString()));
        command.addAll(List.of("-d", "sim.yaml", "-o", "result.json", "rate-steps.yaml"));
        command.addAll(List.of("--set=warmupDuration=0s", "--set=testDuration=1s", "--set=partitionStats=true"));
        ProcessBuilder benchmark = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        benchmark.environment().put("XDG_STATE_HOME", folder.toString());
        int code = benchmark.start().waitFor();
        assertThat(code).as(Files.readString(folder.resolve("log"))).isZero();
        return (ObjectNode) Schema.read(folder.resolve("result.json"));
    }
}
