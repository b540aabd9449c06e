package io.brokerbench.speed;

import java.io.IOException;

/** Publishing into one real RabbitMQ, beside its PerfTest. */
final class RabbitMqRace {
    private RabbitMqRace() {}

    static void run(Processes processes, int rounds, Targets targets) throws Exception {
        throw new IOException("this race is not written yet");
    }
}
