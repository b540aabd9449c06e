package io.brokerbench.coordinator;

/** Ends a run as failed. The message is the reason that the user reads. */
final class RunFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RunFailure(String reason) {
        super(reason);
    }
}
