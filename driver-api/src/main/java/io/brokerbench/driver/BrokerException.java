package io.brokerbench.driver;

import java.net.UnknownHostException;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.ClosedChannelException;
import java.nio.file.FileSystemException;
import java.util.StringJoiner;

/** A fault of the broker or of the way to it. Its message is shown to the user: give cause and fix. */
public class BrokerException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MAX_CAUSES = 10;

    public BrokerException(String message) {
        super(message);
    }

    public BrokerException(String message, Throwable cause) {
        super(message, cause);
    }

    /**
     * An error in the words that the framework would use for it, for a message or a warning: the messages along its
     * chain of causes, without repeats, on one line. The wording may change between releases.
     */
    public static String describe(Throwable error) {
        StringJoiner text = new StringJoiner(": ");
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
            String message = cause.getMessage();
            boolean onlyWraps =
                    cause.getCause() != null && cause.getCause().toString().equals(message);
            if (!onlyWraps && (message == null || !text.toString().contains(message))) {
                text.add(words(cause));
            }
        }
        return text.toString().replaceAll("\\s+", " ").strip();
    }

    private static String words(Throwable cause) {
        String type = cause.getClass().getSimpleName();
        if (cause.getMessage() == null) {
            return cause instanceof ClosedChannelException && !(cause instanceof AsynchronousCloseException)
                    ? "the connection has closed"
                    : type;
        }
        boolean needsType = cause instanceof Error
                || cause instanceof NullPointerException
                || cause instanceof FileSystemException
                || cause instanceof UnknownHostException;
        return needsType ? type + " (" + cause.getMessage() + ")" : cause.getMessage();
    }
}
