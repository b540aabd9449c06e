package io.brokerbench.load;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * The first 32 bytes of a payload, big-endian.
 *
 * <pre>
 *  0  4  run tag
 *  4  4  producer, numbered over the whole run; it implies the topic
 *  8  2  step: 0 warm-up, 1 window, 65535 probe
 * 10  6  sequence, from 0 for each producer and step
 * 16  8  due time, in nanoseconds of the coordinator's monotonic clock
 * 24  8  actual send time, likewise
 * </pre>
 */
final class Stamp {
    static final int BYTES = 32;
    static final int PROBE_STEP = 0xFFFF;

    private static final int STEP_SHIFT = 48;
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private Stamp() {}

    static void write(
            byte[] payload, int runTag, int producer, int step, long sequence, long dueNanos, long sentNanos) {
        LONGS.set(payload, 0, ((long) runTag << Integer.SIZE) | producer);
        LONGS.set(payload, 8, ((long) step << STEP_SHIFT) | sequence);
        LONGS.set(payload, 16, dueNanos);
        LONGS.set(payload, 24, sentNanos);
    }

    /** One of the stamp's four words: origin, position, due time, send time. */
    static long word(byte[] bytes, int offset, int word) {
        return (long) LONGS.get(bytes, offset + word * Long.BYTES);
    }

    static long word(ByteBuffer bytes, int word) {
        long value = bytes.getLong(bytes.position() + word * Long.BYTES);
        return bytes.order() == ByteOrder.BIG_ENDIAN ? value : Long.reverseBytes(value);
    }

    static int runTag(long origin) {
        return (int) (origin >>> Integer.SIZE);
    }

    static int producer(long origin) {
        return (int) origin;
    }

    static int step(long position) {
        return (int) (position >>> STEP_SHIFT);
    }

    static long sequence(long position) {
        return position & ((1L << STEP_SHIFT) - 1);
    }
}
