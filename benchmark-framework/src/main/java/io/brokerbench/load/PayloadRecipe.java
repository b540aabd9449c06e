package io.brokerbench.load;

import io.brokerbench.workload.BadInputException;
import io.brokerbench.workload.PayloadSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * How a worker makes its payloads: the same ones on every worker and in every run.
 *
 * @param bytes the only payload, or null for a pool of part-random ones
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and copied before it is stamped.
public record PayloadRecipe(byte[] bytes, double randomBytesRatio, int poolSize) {
    private static final long SEED = 0x62656e6368L;

    /** Reads or generates what a workload asks for. */
    public static PayloadRecipe of(PayloadSpec spec, int messageSize) {
        if (spec instanceof PayloadSpec.Randomized pool) {
            return new PayloadRecipe(null, pool.randomBytesRatio(), pool.poolSize());
        }
        if (spec instanceof PayloadSpec.FromAlphabet stock) {
            SplittableRandom random = new SplittableRandom(SEED);
            byte[] bytes = new byte[messageSize];
            for (int i = 0; i < bytes.length; i++) {
                bytes[i] = (byte)
                        stock.alphabet().charAt(random.nextInt(stock.alphabet().length()));
            }
            return new PayloadRecipe(bytes, 0, 1);
        }
        Path file = ((PayloadSpec.FromFile) spec).path();
        try {
            byte[] bytes = Files.readAllBytes(file);
            if (bytes.length != messageSize) {
                throw new BadInputException(
                        file + ": has " + bytes.length + " bytes, but messageSize is " + messageSize);
            }
            return new PayloadRecipe(bytes, 0, 1);
        } catch (IOException e) {
            throw new BadInputException(file + ": the payload file cannot be read; check its name and permissions");
        }
    }

    byte[][] pool(int messageSize) {
        if (bytes != null) {
            return new byte[][] {bytes};
        }
        SplittableRandom random = new SplittableRandom(SEED);
        byte[] randomPart = new byte[(int) (messageSize * randomBytesRatio)];
        byte[][] pool = new byte[poolSize][];
        for (int i = 0; i < poolSize; i++) {
            random.nextBytes(randomPart);
            pool[i] = Arrays.copyOf(randomPart, messageSize);
        }
        return pool;
    }
}
