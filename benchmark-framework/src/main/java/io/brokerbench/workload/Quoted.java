package io.brokerbench.workload;

import java.util.regex.Pattern;

/** Quotes the user's text in a message, unless it might hold a secret. */
final class Quoted {
    private static final Pattern KEY_START = Pattern.compile("[^=:@\\p{Cc}]{0,80}");
    private static final Pattern HARMLESS = Pattern.compile("[^=:@\\p{Cc}]{1,40}");

    private Quoted() {}

    /** A misplaced {@code name=value} line can end up as a key, so only its name is shown. */
    static String key(String key) {
        var start = KEY_START.matcher(key);
        String shown = start.lookingAt() ? start.group() : "";
        return "\"" + shown + (shown.length() < key.length() ? "..." : "") + "\"";
    }

    /** The end of a sentence that says what was expected: what was found instead, or nothing. */
    static String instead(String key, Node value) {
        if (value instanceof Node.Scalar scalar) {
            String text = scalar.text().strip();
            return !Secrets.isSecretKey(key) && HARMLESS.matcher(text).matches() ? ", not \"" + text + "\"" : "";
        }
        return value instanceof Node.Items ? ", not a list" : ", not a block of keys";
    }
}
