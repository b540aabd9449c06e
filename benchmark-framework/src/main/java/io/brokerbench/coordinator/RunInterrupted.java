package io.brokerbench.coordinator;

/** Leaves a run's set-up because the user asked to stop. */
final class RunInterrupted extends RuntimeException {
    private static final long serialVersionUID = 1L;
}
