package io.brokerbench.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaId;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;
import com.networknt.schema.ValidationMessage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/** One of the files in {@code schemas/}. */
final class Schema {
    static final Path HOME = Path.of(System.getProperty("brokerbench.home"));
    static final JsonMapper JSON = new JsonMapper();

    private static final JsonSchemaFactory DRAFT = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V7);
    private static final String ANY_NAME = "*";

    private final JsonNode root;
    private final JsonSchema validator;

    Schema(String kind) {
        root = read(HOME.resolve("schemas/" + kind + ".schema.json"));
        assertThat(DRAFT.getSchema(SchemaLocation.of(SchemaId.V7)).validate(root))
                .isEmpty();
        validator = DRAFT.getSchema(root);
    }

    static JsonNode read(Path file) {
        try {
            // SnakeYAML follows aliases and merges, as an editor does.
            return file.toString().endsWith(".json") ? JSON.readTree(file.toFile()) : yaml(Files.readString(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static JsonNode yaml(String text) {
        return JSON.valueToTree(new Yaml().load(text));
    }

    /** The YAML files in a folder of the checkout. */
    static List<Path> bundled(String folder) throws IOException {
        try (Stream<Path> files = Files.list(HOME.resolve(folder))) {
            List<Path> found = files.filter(file -> file.toString().endsWith(".yaml"))
                    .sorted()
                    .toList();
            assertThat(found).isNotEmpty();
            return found;
        }
    }

    JsonNode root() {
        return root;
    }

    List<String> objectionsTo(JsonNode document) {
        return validator.validate(document).stream()
                .map(ValidationMessage::getMessage)
                .toList();
    }

    /** Checks that these parts of the schema name the keys that were asked for, and no others. */
    void assertNames(Set<List<String>> asked, JsonNode... parts) {
        Set<String> named = new TreeSet<>();
        Stream.of(parts).forEach(part -> collect(part, "", named));
        Set<String> known = new TreeSet<>();
        asked.forEach(path -> known.add(spell(path, named)));
        named.removeIf(key -> key.endsWith(ANY_NAME));
        known.removeIf(key -> key.endsWith(ANY_NAME));

        assertThat(known.stream().filter(key -> !named.contains(key)))
                .as("keys that the reader knows and the schema lacks")
                .isEmpty();
        assertThat(named.stream().filter(key -> !known.contains(key)))
                .as("keys in the schema that the reader asks for in none of this test's files")
                .isEmpty();
    }

    /** What a part refers to, or itself. */
    JsonNode resolve(JsonNode part) {
        return part.has("$ref") ? root.at(part.get("$ref").textValue().substring(1)) : part;
    }

    /** With a star where the schema lets the user choose the name. */
    private static String spell(List<String> path, Set<String> named) {
        List<String> words = new ArrayList<>();
        for (String key : path) {
            words.add(ANY_NAME);
            if (!named.contains(String.join(".", words))) {
                words.set(words.size() - 1, key);
            }
        }
        return String.join(".", words);
    }

    private void collect(JsonNode part, String prefix, Set<String> keys) {
        JsonNode node = resolve(part);
        node.path("properties").forEachEntry((key, value) -> {
            keys.add(prefix + key);
            collect(value, prefix + key + ".", keys);
        });
        if (node.path("additionalProperties").isObject()) {
            keys.add(prefix + ANY_NAME);
            collect(node.get("additionalProperties"), prefix + ANY_NAME + ".", keys);
        }
        if (node.has("items")) {
            collect(node.get("items"), prefix + AskedKeys.ITEM + ".", keys);
        }
    }
}
