package io.brokerbench.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;

/** A key with a self-signed certificate for 127.0.0.1, in a file that serves as key store and as trust store. */
final class Certificates {
    static final String PASSWORD = "store-of-the-test";

    private Certificates() {}

    static Path forLoopback(Path folder) throws IOException, InterruptedException {
        Path store = folder.resolve("loopback.p12");
        assertThat(Programs.succeeds(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        store.toString(),
                        "-storepass",
                        PASSWORD))
                .isTrue();
        return store;
    }

    /** Writes the store's certificate and key beside it, as {@code cert.pem} and {@code key.pem}. */
    static void writePem(Path store) throws IOException, GeneralSecurityException {
        KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        String alias = keys.aliases().nextElement();
        writePem(
                store.resolveSibling("cert.pem"),
                "CERTIFICATE",
                keys.getCertificate(alias).getEncoded());
        writePem(
                store.resolveSibling("key.pem"),
                "PRIVATE KEY",
                keys.getKey(alias, PASSWORD.toCharArray()).getEncoded());
    }

    private static void writePem(Path file, String kind, byte[] bytes) throws IOException {
        Files.writeString(
                file,
                "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
                        .formatted(
                                kind,
                                Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes)));
    }
}
