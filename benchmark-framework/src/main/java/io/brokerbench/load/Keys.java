package io.brokerbench.load;

import io.brokerbench.driver.MessageKey;
import io.brokerbench.workload.KeyDistributor;
import java.util.Base64;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/** The routing keys of a run, made once: 10,000 of them, as in OMB. */
final class Keys {
    private static final int COUNT = 10_000;
    private static final int RANDOM_BYTES = 7;

    private final KeyDistributor distributor;
    private final MessageKey[] keys;

    Keys(KeyDistributor distributor) {
        this.distributor = distributor;
        this.keys = new MessageKey[distributor == KeyDistributor.NO_KEY ? 0 : COUNT];
        SplittableRandom random = new SplittableRandom(COUNT);
        byte[] bytes = new byte[RANDOM_BYTES];
        for (int i = 0; i < keys.length; i++) {
            random.nextBytes(bytes);
            keys[i] = new MessageKey(Base64.getUrlEncoder().withoutPadding().encodeToString(bytes));
        }
    }

    boolean inUse() {
        return distributor != KeyDistributor.NO_KEY;
    }

    /** The key of a producer's message, if keys are in use. */
    MessageKey next(int producer, long sequence) {
        if (distributor == KeyDistributor.KEY_ROUND_ROBIN) {
            // Producers start far apart, or all would hit one partition at the same moment.
            return keys[(int) ((sequence + producer * 6_181L) % COUNT)];
        }
        // Not the clock, whatever the name: paced sends would meet the same few keys again and again.
        return keys[ThreadLocalRandom.current().nextInt(COUNT)];
    }
}
