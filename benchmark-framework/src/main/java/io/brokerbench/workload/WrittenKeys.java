package io.brokerbench.workload;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One block of a file with the overrides that reach into it.
 *
 * <p>An override's dotted key is split only when a block is opened, because only its reader knows
 * whether {@code a.b.c} is three nested keys or the property {@code b.c} of {@code a}.
 *
 * @param origin the place of the block itself
 * @param path the dotted keys that lead to it
 */
record WrittenKeys(
        Map<String, Node> inFile, Map<String, Node> overrides, Origin origin, String path, Variables variables) {
    static WrittenKeys of(Node.Block file, Map<String, Node> overrides) {
        return new WrittenKeys(file.entries(), overrides, file.origin(), "", Variables.NONE);
    }

    WrittenKeys with(Map<String, Node> otherOverrides, Variables otherVariables) {
        return new WrittenKeys(inFile, otherOverrides, origin, path, otherVariables);
    }

    /** A value or a list with its variables filled in. For the last step of a reading: the outcome is not parsed into keys. */
    Node expanded(String key, Node value, Findings findings) {
        return variables.expand(path + key, value, findings);
    }

    /** The value that counts, which may be blank. */
    Optional<Node> written(String key) {
        return Optional.ofNullable(overrides.getOrDefault(key, inFile.get(key)));
    }

    Optional<Node> value(String key) {
        return written(key).filter(node -> !node.isBlank());
    }

    /** Like {@link #value}, for a reader that takes lists or blocks: an override may spell one in brackets. */
    Optional<Node> structure(String key, Findings findings) {
        return value(key).map(node -> overrides.containsKey(key) ? unfold(node, findings) : node);
    }

    Map<String, Node> overridesInside(String key) {
        return Overrides.under(key + ".", overrides);
    }

    /** The keys inside a value, which are none unless it is a block. */
    WrittenKeys inside(String key, Optional<Node> value) {
        Map<String, Node> entries = value.orElse(null) instanceof Node.Block block ? block.entries() : Map.of();
        return new WrittenKeys(entries, overridesInside(key), originOf(key), path + key + ".", variables);
    }

    /** The place of a key, or failing that of an override inside it, or of this block. */
    Origin originOf(String key) {
        return written(key)
                .or(() -> overridesInside(key).values().stream().findFirst())
                .map(Node::origin)
                .orElse(origin);
    }

    /** Every value that is not a block, under its dotted key. */
    Map<String, Node> leaves() {
        Map<String, Node> leaves = new LinkedHashMap<>();
        addLeaves("", inFile, leaves);
        leaves.putAll(overrides);
        return leaves;
    }

    /** The list or block that an argument spells in brackets; any other value as it is. */
    static Node unfold(Node node, Findings findings) {
        if (node instanceof Node.Scalar scalar) {
            String text = scalar.text().strip();
            if ((text.startsWith("[") && text.endsWith("]")) || (text.startsWith("{") && text.endsWith("}"))) {
                try {
                    return YamlTree.inline(text, node.origin());
                } catch (BadInputException e) {
                    findings.problem(Origin.of(""), e.getMessage());
                }
            }
        }
        return node;
    }

    private static void addLeaves(String prefix, Map<String, Node> entries, Map<String, Node> leaves) {
        entries.forEach((key, value) -> {
            if (value instanceof Node.Block block) {
                addLeaves(prefix + key + ".", block.entries(), leaves);
            } else {
                leaves.put(prefix + key, value);
            }
        });
    }
}
