package io.brokerbench.speed;

import java.io.IOException;

/** Publishing into one real Pulsar, beside {@code pulsar-perf}. */
final class PulsarRace {
    private PulsarRace() {}

    static void run(Processes processes, int rounds, Targets targets) throws Exception {
        throw new IOException("this race is not written yet");
    }
}
