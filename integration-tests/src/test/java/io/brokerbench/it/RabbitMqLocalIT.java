package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs that start a RabbitMQ of their own. */
@Tag("conformance")
class RabbitMqLocalIT {
    static final int SHORT_WORKLOAD_MESSAGES = 500;

    @TempDir
    Path folder;

    static void assumeInstalled() {
        boolean installed = Stream.of((System.getenv("PATH") + ":/usr/lib/rabbitmq/bin").split(":", -1))
                .anyMatch(bin -> Files.isExecutable(Path.of(bin, "rabbitmq-server")));
        Programs.require(installed, "rabbitmq-server");
    }

    static String shortWorkload(int partitions) {
        return " --set warmupDuration=0s --set testDuration=1s --set producerRate=" + SHORT_WORKLOAD_MESSAGES
                + " --set partitionsPerTopic=" + partitions + " "
                + Launched.HOME.resolve("workloads/1-topic-100-partitions.yaml");
    }

    @Test
    void theOpenMessagingFileRunsUnchangedWithPartitionsOnTwoWorkers() throws IOException {
        Path file = Launched.HOME.resolve("../shared/omb/upstream/drivers/rabbitmq/rabbitmq.yaml");
        assumeTrue(Files.exists(file), "needs OMB's files in ../shared/omb");
        assumeInstalled();
        try (Launched run =
                Launched.benchmark(folder, "--local-broker --local-workers 2 -d " + file + shortWorkload(8))) {
            run.awaitLine("^run \\w+:");
            List<ProcessHandle> children = run.children();
            Results.assertAllArrived(run.exits(0).result(), SHORT_WORKLOAD_MESSAGES);
            assertThat(run.err()).contains("\"messagePersistence: false\" has no effect");
            run.leavesNothing(children);
        }
    }

    @Test
    void aVersionThatIsNotInstalledIsRefusedByName() {
        assumeInstalled();
        try (Launched broker = Launched.benchmark(folder, "broker rabbitmq --version 2.8.7")) {
            assertThat(broker.exits(1).err()).contains("RabbitMQ 2.8.7 was asked for, but this machine has ");
        }
    }

    @Test
    void tlsCarriesMessagesAndChecksTheCertificateAndItsName() throws Exception {
        assumeInstalled();
        Path store = writeCertificate();
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String settings = String.join(
                " --config ",
                "broker rabbitmq",
                "listeners.ssl.1=127.0.0.1:" + port,
                "ssl_options.certfile=" + folder.resolve("certificate.pem"),
                "ssl_options.keyfile=" + folder.resolve("key.pem"),
                "default_user=bench",
                "default_pass=top@secret",
                "default_vhost=lab");
        Map<String, String> trust = Map.of(
                "JVM_OPTS", "-Djavax.net.ssl.trustStore=" + store + " -Djavax.net.ssl.trustStorePassword=changeit");
        BiFunction<Map<String, String>, String, Launched> runOn = (environment, host) -> new Launched(
                folder,
                environment,
                "benchmark",
                List.of(("-d rabbitmq.yaml --set driver.local=false --set driver.amqpUris=amqps://bench:top%40secret@"
                                + host + ":" + port + "/lab -o " + host + environment.size() + ".json"
                                + shortWorkload(4))
                        .split(" ")));
        try (Launched broker = Launched.benchmark(folder, settings)) {
            broker.awaitLine("^ready amqp://127.0.0.1:\\d+/lab pid ");
            Launched.await("the TLS port", () -> listens(port));
            try (Launched run = runOn.apply(trust, "127.0.0.1")) {
                JsonNode result = run.exits(0).result();
                Results.assertAllArrived(result, SHORT_WORKLOAD_MESSAGES);
                assertThat(result + run.err()).doesNotContain("top%40secret", "top@secret");
            }
            try (Launched untrusting = runOn.apply(Map.of(), "127.0.0.1");
                    Launched misnamed = runOn.apply(trust, "localhost")) {
                assertThat(untrusting.exits(1).out() + untrusting.err()).contains("certification path");
                assertThat(misnamed.exits(1).out() + misnamed.err()).contains("matching localhost");
            }
        }
    }

    private static boolean listens(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    /** A key and a certificate for 127.0.0.1, as files for the broker and as a store for Java. */
    private Path writeCertificate() throws Exception {
        Path store = folder.resolve("store.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(
                List.of("-genkeypair -alias node -keyalg RSA -dname CN=node -ext san=ip:127.0.0.1 -storepass changeit"
                        .split(" ")));
        command.addAll(List.of("-keystore", store.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
        char[] password = "changeit".toCharArray();
        KeyStore keys = KeyStore.getInstance(store.toFile(), password);
        writePem("certificate.pem", "CERTIFICATE", keys.getCertificate("node").getEncoded());
        writePem("key.pem", "PRIVATE KEY", keys.getKey("node", password).getEncoded());
        return store;
    }

    private void writePem(String file, String label, byte[] content) throws IOException {
        String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content);
        Files.writeString(
                folder.resolve(file), "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n");
    }
}
