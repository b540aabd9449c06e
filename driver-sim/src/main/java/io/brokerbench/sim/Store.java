package io.brokerbench.sim;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The memory of a session's waiting messages. A load repeats a few payloads that differ only at their
 * start, so the rest is kept once, and a backlog takes far less than its size.
 */
final class Store {
    private static final int HEAD_BYTES = 32;
    private static final int ENTRY_BYTES = 96;
    private static final int MOST_SHARED = 4096;

    private final long capacityBytes = Runtime.getRuntime().maxMemory() / 4;
    private final Map<Long, byte[]> tails = new ConcurrentHashMap<>();
    private final AtomicLong usedBytes = new AtomicLong();

    /** A message. {@code cost} is what it takes of the store. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
    record Entry(int partition, byte[] head, byte[] tail, int cost) {
        int length() {
            return head.length + tail.length;
        }

        /** Returns the buffer, or a larger one. */
        byte[] copyInto(byte[] buffer) {
            byte[] target = buffer.length < length() ? new byte[length()] : buffer;
            System.arraycopy(head, 0, target, 0, head.length);
            System.arraycopy(tail, 0, target, head.length, tail.length);
            return target;
        }
    }

    boolean isFull() {
        return usedBytes.get() >= capacityBytes;
    }

    Entry keep(int partition, byte[] bytes, int offset, int length) {
        int from = offset + Math.min(HEAD_BYTES, length);
        int to = offset + length;
        long key = length;
        for (int i = from; i < Math.min(to, from + Long.BYTES); i++) {
            key = key * 257 + bytes[i];
        }
        byte[] tail = tails.get(key);
        int cost = ENTRY_BYTES;
        if (tail == null || !Arrays.equals(tail, 0, tail.length, bytes, from, to)) {
            tail = Arrays.copyOfRange(bytes, from, to);
            cost += tail.length;
            if (tails.size() < MOST_SHARED) {
                tails.putIfAbsent(key, tail);
            }
        }
        usedBytes.addAndGet(cost);
        return new Entry(partition, Arrays.copyOfRange(bytes, offset, from), tail, cost);
    }

    void release(Entry entry) {
        usedBytes.addAndGet(-entry.cost());
    }
}
