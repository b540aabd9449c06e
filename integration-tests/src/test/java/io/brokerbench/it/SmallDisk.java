package io.brokerbench.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A real file system that can be filled. It is mounted in a namespace of its own, and goes with the test's JVM. */
final class SmallDisk implements AutoCloseable {
    private static final int BYTES = 8 << 20;

    private final Process holder;
    private final Path root;

    SmallDisk(Path folder) throws IOException {
        Path mount = Files.createTempDirectory(folder, "disk");
        String script = "mount -t tmpfs -o size=" + BYTES + " tmpfs \"$0\" && echo mounted && exec cat";
        holder = new ProcessBuilder(Programs.find("unshare"), "-Urm", "sh", "-c", script, mount.toString())
                .redirectErrorStream(true)
                .start();
        assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("mounted");
        root = Path.of("/proc/" + holder.pid() + "/root" + mount);
    }

    static void require() throws IOException, InterruptedException {
        Programs.require(Programs.succeeds(Programs.find("unshare"), "-Urm", "true"), "a mount namespace");
    }

    Path root() {
        return root;
    }

    void fill() {
        assertThatIOException()
                .isThrownBy(() -> Files.write(root.resolve("ballast"), new byte[BYTES + 1]))
                .withMessageContaining("No space left");
    }

    @Override
    public void close() {
        holder.destroy();
    }
}
