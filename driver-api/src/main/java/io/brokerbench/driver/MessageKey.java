package io.brokerbench.driver;

import java.nio.charset.StandardCharsets;

/** A routing key in both forms that clients ask for, so that no send converts one. Immutable. */
public final class MessageKey {
    private final String text;
    private final byte[] bytes;

    public MessageKey(String text) {
        this.text = text;
        this.bytes = text.getBytes(StandardCharsets.UTF_8);
    }

    public String text() {
        return text;
    }

    /** The text in UTF-8. The array is shared: it may be kept, and must not be changed. */
    public byte[] bytes() {
        return bytes;
    }
}
