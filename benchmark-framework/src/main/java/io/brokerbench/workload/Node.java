package io.brokerbench.workload;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A value as the user wrote it. It has no type until someone asks for one, so 4.10 can stay "4.10". */
sealed interface Node {
    /** For a value under a key, the place of that key. */
    Origin origin();

    /** One value. {@code firstLine} is where the text starts, if it keeps the file's line breaks. */
    record Scalar(String text, Origin origin, Optional<Origin> firstLine) implements Node {
        Scalar(String text, Origin origin) {
            this(text, origin, Optional.empty());
        }
    }

    record Items(List<Node> items, Origin origin) implements Node {}

    record Block(Map<String, Node> entries, Origin origin) implements Node {}

    default boolean isBlank() {
        return this instanceof Scalar scalar && scalar.text().isBlank();
    }

    /** The tree of plain JSON values. */
    static Block of(Map<?, ?> values, Origin origin) {
        Map<String, Node> entries = new LinkedHashMap<>();
        values.forEach((key, value) -> entries.put(String.valueOf(key), ofValue(value, origin)));
        return new Block(entries, origin);
    }

    private static Node ofValue(Object value, Origin origin) {
        if (value instanceof Map<?, ?> map) {
            return of(map, origin);
        }
        if (value instanceof Collection<?> items) {
            return new Items(items.stream().map(item -> ofValue(item, origin)).toList(), origin);
        }
        return new Scalar(value == null ? "" : value.toString(), origin);
    }
}
