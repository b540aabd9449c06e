package io.brokerbench.rabbitmq;

import io.brokerbench.driver.Clock;
import io.brokerbench.rabbitmq.RabbitMqSettings.Pace;

/** Spreads the creation of clients over time, so that a broker is not stormed. */
final class Turnstile {
    private final Pace pace;
    private final Clock clock;
    private long passed;
    private long batchStartNanos;

    Turnstile(Pace pace, Clock clock) {
        this.pace = pace;
        this.clock = clock;
    }

    void pass() {
        if (passed % pace.batchSize() == 0) {
            if (passed > 0) {
                clock.sleepUntil(batchStartNanos + pace.delay().toNanos());
            }
            batchStartNanos = clock.nanoTime();
        }
        passed++;
    }
}
