package io.brokerbench.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Decides who may call a worker. */
final class Gate {
    private static final Pattern LOOPBACK_HOST = Pattern.compile(
            "(localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    private final Optional<String> token;

    Gate(Optional<String> token) {
        this.token = token;
    }

    void admit(Headers headers) {
        if (headers.containsKey("Origin")) {
            throw new Rejection(403, "web pages may not call a worker");
        }
        if (token.isPresent()) {
            byte[] given = Objects.requireNonNullElse(headers.getFirst("Authorization"), "")
                    .getBytes(UTF_8);
            if (!MessageDigest.isEqual(given, (Wire.TOKEN_PREFIX + token.get()).getBytes(UTF_8))) {
                throw new Rejection(401, "the token is missing or wrong; set BROKERBENCH_TOKEN to the worker's");
            }
        } else if (!LOOPBACK_HOST
                .matcher(Objects.requireNonNullElse(headers.getFirst("Host"), ""))
                .matches()) {
            // A page can point a name of its own at 127.0.0.1, but its requests then carry that name.
            throw new Rejection(403, "a worker without a token answers only as localhost or 127.0.0.1");
        }
    }
}
