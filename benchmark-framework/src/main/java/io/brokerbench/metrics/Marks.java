package io.brokerbench.metrics;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/**
 * A set of (stream, sequence) pairs: a sparse bitmap, kept as a hash table of 64-bit words. Marking
 * allocates nothing once the table has grown, and it keeps its size when cleared. That is why the
 * hot path uses it and not a compressed bitmap, which allocates as it fills. Not thread-safe.
 */
public final class Marks {
    public static final int SEQUENCE_BITS = 40;
    public static final int MAX_STREAMS = 1 << 23;

    private static final int WORD_SHIFT = 6;
    private static final byte[] EMPTY = new byte[0];

    /** A word's key, then its bits, side by side for one cache miss. No bits means a free slot. */
    private long[] table = new long[32];

    private int words;
    private int lastSlot;

    /** Receives consecutive positions, where a position is {@code stream << 40 | sequence}. */
    interface RunVisitor {
        /** The run never crosses a multiple of 2<sup>31</sup>. */
        void run(long position, int length);
    }

    public void mark(int stream, long sequence) {
        long position = ((long) stream << SEQUENCE_BITS) | sequence;
        addWord(position >>> WORD_SHIFT, 1L << position);
    }

    public void addAll(Marks other) {
        for (int slot = 0; other.words > 0 && slot < other.table.length; slot += 2) {
            if (other.table[slot + 1] != 0) {
                addWord(other.table[slot], other.table[slot + 1]);
            }
        }
    }

    /** Adds what {@link #encode} wrote. */
    public void addEncoded(byte[] encoded) {
        if (encoded.length == 0) {
            return;
        }
        try (var in = new DataInputStream(
                new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(encoded))))) {
            long key = 0;
            for (int left = in.readInt(); left > 0; left--) {
                key += in.readLong();
                addWord(key, in.readLong());
            }
        } catch (IOException e) {
            throw new IllegalArgumentException("a delivery bitmap is damaged", e);
        }
    }

    /** The words in order, with keys as differences, deflated: full words shrink to almost nothing. */
    public byte[] encode() {
        if (words == 0) {
            return EMPTY;
        }
        ByteBuffer plain = ByteBuffer.allocate(Integer.BYTES + words * 2 * Long.BYTES);
        plain.putInt(words);
        long previous = 0;
        for (long key : sortedKeys()) {
            plain.putLong(key - previous).putLong(table[slotOf(key) + 1]);
            previous = key;
        }
        var bytes = new ByteArrayOutputStream();
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try (var out = new DeflaterOutputStream(bytes, deflater)) {
            out.write(plain.array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            deflater.end();
        }
        return bytes.toByteArray();
    }

    public void clear() {
        if (words > 0) {
            Arrays.fill(table, 0);
            words = 0;
        }
    }

    /** Visits all marks in ascending order. */
    void forEachRun(RunVisitor visitor) {
        long start = 0;
        int length = 0;
        for (long key : sortedKeys()) {
            long bits = table[slotOf(key) + 1];
            while (bits != 0) {
                int first = Long.numberOfTrailingZeros(bits);
                int ones = Long.numberOfTrailingZeros(~(bits >>> first));
                long position = (key << WORD_SHIFT) + first;
                if (position != start + length || (position & Integer.MAX_VALUE) == 0 || length > 1 << 30) {
                    if (length > 0) {
                        visitor.run(start, length);
                    }
                    start = position;
                    length = 0;
                }
                length += ones;
                bits = first + ones == Long.SIZE ? 0 : bits & (-1L << (first + ones));
            }
        }
        if (length > 0) {
            visitor.run(start, length);
        }
    }

    private void addWord(long key, long bits) {
        int slot = lastSlot;
        if (table[slot] != key || table[slot + 1] == 0) {
            slot = claim(key);
            lastSlot = slot;
        }
        table[slot + 1] |= bits;
    }

    private int claim(long key) {
        int slot = slotOf(key);
        if (table[slot + 1] == 0) {
            if (words * 4 >= table.length) {
                grow();
                slot = slotOf(key);
            }
            table[slot] = key;
            words++;
        }
        return slot;
    }

    private int slotOf(long key) {
        int mask = table.length - 1;
        // The middle bits of the product: taking the top ones would make a copy from a larger table,
        // which arrives in hash order, pile up at one end.
        long mixed = (key ^ (key >>> 29)) * 0x9E3779B97F4A7C15L;
        int slot = (int) (mixed >>> 32) & mask & ~1;
        while (table[slot + 1] != 0 && table[slot] != key) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] old = table;
        table = new long[old.length * 2];
        for (int from = 0; from < old.length; from += 2) {
            if (old[from + 1] != 0) {
                int slot = slotOf(old[from]);
                table[slot] = old[from];
                table[slot + 1] = old[from + 1];
            }
        }
    }

    private long[] sortedKeys() {
        long[] keys = new long[words];
        for (int slot = 0, found = 0; found < words; slot += 2) {
            if (table[slot + 1] != 0) {
                keys[found++] = table[slot];
            }
        }
        Arrays.sort(keys);
        return keys;
    }
}
