package io.brokerbench.rocketmq;

import org.apache.rocketmq.client.ClientConfig;
import org.apache.rocketmq.client.consumer.DefaultMQPushConsumer;

/** Shortens the client's timers where faults are measured, which would else be charged to the broker's recovery. */
final class Recovery {
    /** In place of 30 s. Until it has asked again, a client does not use a master that has come back. */
    private static final int ROUTE_PERIOD_MILLIS = 1000;

    /** In place of 1 s. */
    private static final int PULL_RETRY_MILLIS = 200;

    private Recovery() {}

    /** Call it before the client starts. */
    @SuppressWarnings("deprecation")
    static void configure(ClientConfig client, boolean faults) {
        if (faults) {
            client.setPollNameServerInterval(ROUTE_PERIOD_MILLIS);
            if (client instanceof DefaultMQPushConsumer consumer) {
                // The public setter comes too late: the constructor has copied its value.
                consumer.getDefaultMQPushConsumerImpl().setPullTimeDelayMillsWhenException(PULL_RETRY_MILLIS);
            }
        }
    }
}
