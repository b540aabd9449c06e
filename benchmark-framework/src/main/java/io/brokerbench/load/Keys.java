package io.brokerbench.load;

import io.brokerbench.driver.MessageKey;
import io.brokerbench.workload.KeyDistributor;
import io.brokerbench.workload.KeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** The routing keys of a run, made once and alike on all workers. */
final class Keys {
    private static final int RANDOM_BYTES = 7;
    private static final double GOLDEN_SHARE = 0.6181;

    private final KeyDistributor distributor;
    private final MessageKey[] keys;
    private final long stride;

    /** Under {@code ZIPF}, the weight of each key and all before it. */
    private final double[] weights;

    Keys(KeySpec spec) {
        distributor = spec.distributor();
        keys = new MessageKey[distributor == KeyDistributor.NO_KEY ? 0 : spec.count()];
        stride = Math.round(keys.length * GOLDEN_SHARE);
        SplittableRandom random = new SplittableRandom(KeySpec.USUAL_COUNT);
        byte[] bytes = new byte[RANDOM_BYTES];
        for (int i = 0; i < keys.length; i++) {
            random.nextBytes(bytes);
            keys[i] = new MessageKey(Base64.getUrlEncoder().withoutPadding().encodeToString(bytes));
        }
        weights = new double[distributor == KeyDistributor.ZIPF ? keys.length : 0];
        for (int i = 0; i < weights.length; i++) {
            weights[i] = (i == 0 ? 0 : weights[i - 1]) + Math.pow(i + 1, -spec.zipfExponent());
        }
    }

    boolean inUse() {
        return distributor != KeyDistributor.NO_KEY;
    }

    /** The key of a producer's message, if keys are in use. */
    MessageKey next(int producer, long sequence) {
        if (distributor == KeyDistributor.KEY_ROUND_ROBIN) {
            // Producers start far apart, or all would hit one partition at the same moment.
            return keys[(int) ((sequence + producer * stride) % keys.length)];
        }
        if (distributor == KeyDistributor.ZIPF) {
            int found = Arrays.binarySearch(weights, ThreadLocalRandom.current().nextDouble(weights[keys.length - 1]));
            return keys[found >= 0 ? found : -found - 1];
        }
        // Not the clock, whatever the name: paced sends would meet the same few keys again and again.
        return keys[ThreadLocalRandom.current().nextInt(keys.length)];
    }
}
