package io.brokerbench.support;

import io.brokerbench.driver.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;

/** A server's URL in a driver file. */
public final class Urls {
    private static final int MAX_PORT = 65_535;

    private Urls() {}

    /** Refuses the file unless the text is a URL with a host and one of the schemes, and then gives the example. */
    public static URI read(Settings keys, String key, String text, String example, String... schemes) {
        try {
            URI url = new URI(text.strip());
            if (url.getHost() != null
                    && url.getPort() <= MAX_PORT
                    && url.getPort() != 0
                    && Arrays.asList(schemes).contains(url.getScheme())) {
                return url;
            }
        } catch (URISyntaxException e) {
            // Its message would repeat the text, which may hold a password.
        }
        keys.reject(
                key,
                '"' + key + "\" must be a URL that starts with " + String.join(":// or ", schemes) + "://, such as "
                        + example + ", with no underscore in its host and a port from 1 to " + MAX_PORT);
        return URI.create(example);
    }

    /** The same for a client that would silently ignore credentials in the URL. */
    public static URI withoutAccount(Settings keys, String key, URI url, String fix) {
        if (url.getRawUserInfo() != null) {
            keys.reject(key, '"' + key + "\" cannot hold a user or a password; " + fix);
        }
        return url;
    }

    /** Host and port, for messages. */
    public static String address(URI url) {
        return url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }
}
