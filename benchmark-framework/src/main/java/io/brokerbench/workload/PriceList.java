package io.brokerbench.workload;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code prices} block of a file: machines, and which results ran on them. */
public final class PriceList {
    private static final String KEY = "prices";
    private static final long MOST = 1_000_000_000;
    private static final double LEAST_HOURLY = 1e-9;
    private static final double HOURS_A_MONTH = 730;

    private final String currency;
    private final String asOf;
    private final double crossZonePerGib;
    private final List<Machine> machines = new ArrayList<>();

    private record Machine(
            String type, List<String> patterns, Optional<String> jvm, double perHour, double storagePerHour) {}

    private PriceList(SettingsBlock keys) {
        keys.require("currency", "name it, as in \"currency: EUR\"");
        currency = keys.text("currency").orElse("").strip();
        asOf = keys.text("asOf").map(String::strip).orElse(null);
        double discount = discount(keys, 0);
        Optional<Double> storage = keys.decimal("storagePerGibMonth", 0, MOST);
        Optional<Double> traffic = keys.decimal("crossZonePerGib", 0, MOST);
        Optional<Double> copies = keys.decimal("crossZoneCopies", 0, 1000);
        if (traffic.isPresent() || copies.isPresent()) {
            keys.require("crossZonePerGib", "give the price of a GiB between zones");
            keys.require("crossZoneCopies", "say how often a published byte crosses between zones");
        }
        crossZonePerGib = traffic.orElse(0.0) * copies.orElse(0.0);
        SettingsBlock listed = keys.block("machines");
        for (String name : listed.names()) {
            SettingsBlock machine = listed.block(name);
            long count = machine.number("count", 1, 1, 100_000);
            Optional<Double> gib = machine.decimal("storageGib", 0, MOST);
            if (gib.isPresent()) {
                keys.require("storagePerGibMonth", "\"storageGib\" needs a price");
            }
            machines.add(new Machine(
                    (count == 1 ? "" : count + " x ")
                            + machine.text("instanceType", name).strip(),
                    machine.texts("results"),
                    machine.text("jvm").map(String::strip),
                    (double) count * hourly(machine) * (1 - discount(machine, discount)),
                    (double) count * gib.orElse(0.0) * storage.orElse(0.0) / HOURS_A_MONTH));
        }
        if (machines.isEmpty()) {
            keys.reject(
                    "machines", "\"prices.machines\" lists no machine; add one, as in \"m6a.large: {hourly: 0.1}\"");
        }
    }

    /**
     * Reads a file, whose other top-level keys are left to other readers.
     *
     * @throws BadInputException with every problem in the block
     */
    public static PriceList read(Path path) {
        Node.Block file = YamlTree.read(path);
        SettingsBlock keys = new SettingsBlock(WrittenKeys.of(file, Map.of()), new Findings());
        if (!keys.has(KEY)) {
            throw file.origin().refuse("there is no \"prices\" block; docs/reports.md has an example");
        }
        keys.names().forEach(keys::skip);
        PriceList list = new PriceList(keys.block(KEY));
        keys.finish();
        return list;
    }

    /** The sum over the machines whose {@code results} match one of a result's names. Empty if none does. */
    public Optional<Price> priceOf(String... names) {
        List<Machine> used = machines.stream()
                .filter(machine -> machine.patterns().isEmpty()
                        || machine.patterns().stream()
                                .anyMatch(pattern -> Stream.of(names).anyMatch(name -> matches(pattern.strip(), name))))
                .toList();
        if (used.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Price(
                currency,
                used.stream().map(Machine::type).collect(Collectors.joining(" + ")),
                used.stream()
                        .flatMap(machine -> machine.jvm().stream())
                        .findFirst()
                        .orElse(null),
                asOf,
                used.stream().mapToDouble(Machine::perHour).sum(),
                used.stream().mapToDouble(Machine::storagePerHour).sum(),
                crossZonePerGib));
    }

    private static boolean matches(String pattern, String name) {
        return name.matches(
                Stream.of(pattern.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*", "(?s)", "")));
    }

    private static double hourly(SettingsBlock machine) {
        machine.require("hourly", "give the price of one machine for an hour");
        return machine.parsed("hourly", "a price above 0", text -> Numbers.parse(text)
                        .map(BigDecimal::doubleValue)
                        .filter(price -> price >= LEAST_HOURLY && price <= MOST))
                .orElse(1.0);
    }

    private static double discount(SettingsBlock keys, double fallback) {
        return keys.parsed("discount", "a percentage below 100, such as 20%", text -> Percentage.parse(text)
                        .filter(share -> share < 1))
                .orElse(fallback);
    }
}
