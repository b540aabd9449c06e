package io.brokerbench.protocol;

import java.net.UnknownHostException;
import java.nio.file.FileSystemException;
import java.util.StringJoiner;

/** Puts an exception into words for a user, who is shown no stack trace. */
public final class Causes {
    private static final int MAX_DEPTH = 6;

    private Causes() {}

    /** The messages along the chain of causes, without repeats, on one line. */
    public static String describe(Throwable error) {
        StringJoiner text = new StringJoiner(": ");
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < MAX_DEPTH; depth++, cause = cause.getCause()) {
            String message = cause.getMessage();
            boolean onlyWraps =
                    cause.getCause() != null && cause.getCause().toString().equals(message);
            if (onlyWraps || (message != null && text.toString().contains(message))) {
                continue;
            }
            boolean needsType = cause instanceof Error
                    || cause instanceof NullPointerException
                    || cause instanceof FileSystemException
                    || cause instanceof UnknownHostException;
            String type = cause.getClass().getSimpleName();
            text.add(message == null ? type : needsType ? type + " (" + message + ")" : message);
        }
        return text.toString().replaceAll("\\s+", " ").strip();
    }
}
