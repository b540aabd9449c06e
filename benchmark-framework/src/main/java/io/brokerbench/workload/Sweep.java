package io.brokerbench.workload;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The {@code sweep:} block. A swept value acts as an override, and is checked as one. */
final class Sweep {
    static final String KEY = "sweep";
    private static final int MAX_VALUES = 1000;

    private final Map<String, List<Node.Scalar>> axes;
    private final Map<String, Node> overrides;

    private Sweep(Map<String, List<Node.Scalar>> axes, Map<String, Node> overrides) {
        this.axes = axes;
        this.overrides = overrides;
    }

    /** Reads the block. A key that an override sets is no longer swept. */
    static Sweep read(SettingsBlock file, Overrides overrides) {
        List<String> pinned = overrides.keys().stream().map(Sweep::usualName).toList();
        Map<String, List<Node.Scalar>> axes = new TreeMap<>();
        file.lists(KEY).forEach((key, values) -> {
            String place = KEY + "." + key;
            if (key.equals(KEY) || key.startsWith(KEY + ".")) {
                file.reject(place, "a sweep cannot be swept; list all its keys in one block");
            } else if (values.isEmpty() || values.size() > MAX_VALUES) {
                file.reject(place, Quoted.key(place) + " must have from 1 to " + MAX_VALUES + " values");
            } else if (axes.containsKey(usualName(key))) {
                file.reject(place, Quoted.key(usualName(key)) + " is swept under two names; keep one");
            } else if (!pinned.contains(usualName(key))) {
                axes.put(key, values);
            }
        });
        return new Sweep(axes, overrides.workloadKeys());
    }

    /** The workload's overrides, with each swept workload key at its first value. */
    Map<String, Node> firstPoint() {
        Map<String, Node> point = new LinkedHashMap<>(overrides);
        axes.forEach((key, values) -> {
            if (!key.startsWith(Overrides.DRIVER_PREFIX)) {
                point.put(key, values.get(0));
            }
        });
        return point;
    }

    /**
     * Tries each value of each workload key, and spells it as the resolved settings do.
     *
     * @param settingsAt reads the workload under some overrides
     */
    Map<String, List<String>> resolve(Function<Map<String, Node>, Map<String, Object>> settingsAt) {
        Map<String, List<String>> resolved = new TreeMap<>();
        axes.forEach((key, values) -> {
            List<String> spelt = new ArrayList<>();
            for (Node.Scalar value : values) {
                Object setting = null;
                if (!key.startsWith(Overrides.DRIVER_PREFIX)) {
                    Map<String, Node> point = firstPoint();
                    point.put(key, value);
                    setting = lookUp(settingsAt.apply(point), usualName(key));
                }
                spelt.add(setting == null ? value.text() : setting.toString());
            }
            resolved.put(usualName(key), List.copyOf(spelt));
        });
        return Collections.unmodifiableMap(resolved);
    }

    private static Object lookUp(Map<?, ?> settings, String dottedKey) {
        String[] parts = dottedKey.split("\\.", 2);
        Object value = settings.get(parts[0]);
        return parts.length == 2 && value instanceof Map<?, ?> block ? lookUp(block, parts[1]) : value;
    }

    private static String usualName(String key) {
        return switch (key) {
            case "testDurationMinutes" -> "testDuration";
            case "warmupDurationMinutes" -> "warmupDuration";
            default -> key;
        };
    }
}
