package io.brokerbench.driver;

/** A fault of the broker or of the way to it. Its message is shown to the user: give cause and fix. */
public class BrokerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BrokerException(String message) {
        super(message);
    }

    public BrokerException(String message, Throwable cause) {
        super(message, cause);
    }
}
