package io.brokerbench.load;

/** Reads and rewrites stamps, for the tests of other packages. */
public final class Stamps {
    private Stamps() {}

    public static boolean isProbe(byte[] payload) {
        return Stamp.step(Stamp.word(payload, 0, 1)) == Stamp.PROBE_STEP;
    }

    public static boolean isWarmup(byte[] payload) {
        return Stamp.step(Stamp.word(payload, 0, 1)) == 0;
    }

    public static long dueNanos(byte[] payload) {
        return Stamp.word(payload, 0, 2);
    }

    /** Makes a message seem to have been due, and sent, so much earlier. */
    public static void age(byte[] payload, long nanos) {
        long origin = Stamp.word(payload, 0, 0);
        long position = Stamp.word(payload, 0, 1);
        long due = dueNanos(payload);
        Stamp.write(
                payload,
                Stamp.runTag(origin),
                Stamp.producer(origin),
                Stamp.step(position),
                Stamp.sequence(position),
                due - nanos,
                Stamp.sentNanos(due, Stamp.word(payload, 0, 3)) - nanos,
                Stamp.bodyChecksum(payload, 0, payload.length));
    }
}
