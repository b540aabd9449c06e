package io.brokerbench.result;

import java.util.Locale;

/** Formats the sentences that are stored in results: the same in every locale. */
public final class Sentences {
    private Sentences() {}

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be the only use of its library.
    public static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
