package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The programs and kernel features that some tests need. */
final class Programs {
    private static final Map<String, String> SERVERS =
            Map.of("redis", "redis-server", "nats", "nats-server", "mqtt", "mosquitto", "http", "nginx");

    private Programs() {}

    /** Its path. Skips the test if it is missing, unless CI=true. */
    static String find(String name) {
        Optional<Path> found = Pattern.compile(":")
                .splitAsStream(System.getenv("PATH") + ":/usr/sbin:/sbin")
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), name);
        return found.orElseThrow().toAbsolutePath().toString();
    }

    /** Requires the driver's local server, if that is a program on the path. */
    static void requireServerOf(String kind) {
        Optional.ofNullable(SERVERS.get(kind)).ifPresent(Programs::find);
    }

    static void require(boolean present, String what) {
        assertThat(present || !"true".equals(System.getenv("CI")))
                .as("CI needs " + what)
                .isTrue();
        assumeTrue(present, "needs " + what);
    }

    static boolean succeeds(String... command) throws IOException, InterruptedException {
        return new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                == 0;
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    /** Two cores that this process may use. */
    static List<String> twoCores() throws IOException, InterruptedException {
        List<String> cores = new ArrayList<>();
        for (int core = 0; core < 256 && cores.size() < 2; core++) {
            if (succeeds(find("taskset"), "-c", Integer.toString(core), "true")) {
                cores.add(Integer.toString(core));
            }
        }
        require(cores.size() == 2, "two cores");
        return cores;
    }
}
