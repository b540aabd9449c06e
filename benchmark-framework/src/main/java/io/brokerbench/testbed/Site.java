package io.brokerbench.testbed;

import io.brokerbench.result.TestbedDescription;
import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.Testbed;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A testbed as the playbook found and left it.
 *
 * @param ssh reaches the machine that runs the benchmark
 */
record Site(Login ssh, List<TestbedDescription.Host> hosts, Map<String, Access> brokers) {
    static final String FILE = "site.json";

    private static final int WORKER_PORT = 8080;
    private static final int OBSERVER_PORT = 8082;

    /** From the inventory. What it does not say is null. */
    record Login(String host, String port, String user, String key, String options) {
        List<String> command() {
            List<String> words = new ArrayList<>(List.of("ssh"));
            words.addAll(ShellWords.split(Objects.requireNonNullElse(options, "")));
            BiConsumer<String, String> option = (flag, value) -> {
                if (value != null && !value.isEmpty()) {
                    words.addAll(List.of(flag, value));
                }
            };
            option.accept("-p", port);
            option.accept("-l", user);
            option.accept("-i", key);
            return words;
        }
    }

    /** An installed broker, and the keys that point a driver file at it. */
    record Access(String version, Map<String, Object> driverKeys) {}

    static Site of(State state) {
        return state.read(FILE, Site.class)
                .orElseThrow(() ->
                        new BadInputException("the testbed " + state.name() + " is not up; run `testbed up` first"));
    }

    /** The URLs of a machine's worker and observer. */
    static List<String> services(TestbedDescription.Host host) {
        return Stream.concat(worker(host), observer(host)).toList();
    }

    static Stream<String> worker(TestbedDescription.Host host) {
        return host.roles().contains(Testbed.WORKER) ? Stream.of(url(host, WORKER_PORT)) : Stream.empty();
    }

    static Stream<String> observer(TestbedDescription.Host host) {
        return host.serves() ? Stream.of(url(host, OBSERVER_PORT)) : Stream.empty();
    }

    private static String url(TestbedDescription.Host host, int port) {
        return "http://" + host.address() + ":" + port;
    }
}
