package io.brokerbench.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;

/** Decides who may call a worker. */
final class Gate {
    private final Optional<String> token;

    Gate(Optional<String> token) {
        this.token = token;
    }

    void admit(Headers headers) {
        if (Pages.sent(headers)) {
            throw new Rejection(403, "web pages may not call a worker");
        }
        if (token.isPresent()) {
            byte[] given = Objects.requireNonNullElse(headers.getFirst("Authorization"), "")
                    .getBytes(UTF_8);
            // Its time depends on the length of the first argument alone, which the caller knows.
            if (!MessageDigest.isEqual(given, (Wire.TOKEN_PREFIX + token.get()).getBytes(UTF_8))) {
                throw new Rejection(401, "the token is missing or wrong; set BROKERBENCH_TOKEN to the worker's");
            }
        } else if (!Pages.namesLoopback(headers)) {
            throw new Rejection(403, "a worker without a token answers only as localhost or 127.0.0.1");
        }
    }
}
