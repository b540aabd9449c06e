package io.brokerbench.pulsar;

import io.brokerbench.driver.Settings;
import java.util.Map;
import java.util.TreeMap;
import org.apache.pulsar.client.admin.PulsarAdminBuilder;
import org.apache.pulsar.client.api.ClientBuilder;
import org.apache.pulsar.client.api.PulsarClientException;

/** TLS and authentication, the same for both clients. An empty text is not set. */
record Security(boolean allowInsecure, boolean verifyHostname, String trustCertsFile, String plugin, String data) {
    static Security read(Settings client, boolean usesTls) {
        Settings authentication = client.block("authentication");
        Security read = new Security(
                client.flag("tlsAllowInsecureConnection", false),
                client.flag("tlsEnableHostnameVerification", false),
                client.text("tlsTrustCertsFilePath").orElse(""),
                authentication.text("plugin").orElse(""),
                authentication.text("data").orElse(""));
        new TreeMap<>(Map.of(
                        "tlsAllowInsecureConnection", read.allowInsecure,
                        "tlsEnableHostnameVerification", read.verifyHostname,
                        "tlsTrustCertsFilePath", !read.trustCertsFile.isEmpty()))
                .forEach((key, set) -> {
                    if (set && !usesTls) {
                        client.warn(key, key + " has no effect without a pulsar+ssl:// or https:// URL");
                    }
                });
        if (read.plugin.isEmpty() && !read.data.isEmpty()) {
            authentication.warn("data", "authentication.data has no effect without authentication.plugin");
        }
        return read;
    }

    ClientBuilder secure(ClientBuilder client) throws PulsarClientException {
        client.allowTlsInsecureConnection(allowInsecure)
                .enableTlsHostnameVerification(verifyHostname)
                .tlsTrustCertsFilePath(trustCertsFile);
        return plugin.isEmpty() ? client : client.authentication(plugin, data);
    }

    PulsarAdminBuilder secure(PulsarAdminBuilder admin) throws PulsarClientException {
        admin.allowTlsInsecureConnection(allowInsecure)
                .enableTlsHostnameVerification(verifyHostname)
                .tlsTrustCertsFilePath(trustCertsFile);
        return plugin.isEmpty() ? admin : admin.authentication(plugin, data);
    }

    /** Leaves out the credentials. */
    @Override
    public String toString() {
        return "Security[" + plugin + "]";
    }
}
