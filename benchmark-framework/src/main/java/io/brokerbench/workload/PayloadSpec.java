package io.brokerbench.workload;

import java.nio.file.Path;
import java.util.NavigableMap;

/** Where the bytes of a message come from. */
public sealed interface PayloadSpec {
    /** A file of exactly {@code messageSize} bytes, sent again and again. */
    record FromFile(Path path) implements PayloadSpec {}

    /** One payload drawn from an alphabet, standing in for a stock OMB file that is absent. */
    record FromAlphabet(String alphabet) implements PayloadSpec {}

    /** A pool of payloads that start with this share of random bytes and end in zeros. */
    record Randomized(double randomBytesRatio, int poolSize) implements PayloadSpec {}

    /** Such a pool with payloads of several sizes, and how many it has of each. */
    record Mixed(double randomBytesRatio, NavigableMap<Integer, Integer> countsBySize) implements PayloadSpec {
        public long poolBytes() {
            return countsBySize.entrySet().stream()
                    .mapToLong(size -> (long) size.getKey() * size.getValue())
                    .sum();
        }

        public double meanSize() {
            return (double) poolBytes()
                    / countsBySize.values().stream().mapToInt(Integer::intValue).sum();
        }
    }
}
