package io.brokerbench.metrics;

/**
 * Remembers the log of the first thread that asks. A driver mostly calls one listener, or completes
 * one pool's messages, from one thread, which then skips the thread-local look-up.
 */
public final class LogCache {
    private final Recorder recorder;
    private Thread first;
    private ThreadLog firstLog;

    public LogCache(Recorder recorder) {
        this.recorder = recorder;
    }

    /** The calling thread's log. Only the thread that wrote the fields can find itself in them. */
    @SuppressWarnings("ReferenceEquality")
    public ThreadLog log() {
        return first == Thread.currentThread() ? firstLog : lookUp();
    }

    private ThreadLog lookUp() {
        ThreadLog log = recorder.log();
        if (first == null) {
            claim(log);
        }
        return log;
    }

    private synchronized void claim(ThreadLog log) {
        if (first == null) {
            firstLog = log;
            first = Thread.currentThread();
        }
    }
}
