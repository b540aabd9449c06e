package io.brokerbench.workload;

import java.nio.file.Path;

/** Where the bytes of a message come from. */
public sealed interface PayloadSpec {
    /** A file of exactly {@code messageSize} bytes, sent again and again. */
    record FromFile(Path path) implements PayloadSpec {}

    /** One payload drawn from an alphabet, standing in for a stock OMB file that is absent. */
    record FromAlphabet(String alphabet) implements PayloadSpec {}

    /** A pool of payloads that start with this share of random bytes and end in zeros. */
    record Randomized(double randomBytesRatio, int poolSize) implements PayloadSpec {}
}
