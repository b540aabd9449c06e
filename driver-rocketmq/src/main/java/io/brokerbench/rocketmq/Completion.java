package io.brokerbench.rocketmq;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Message;
import io.brokerbench.driver.SessionContext;
import java.util.concurrent.RejectedExecutionException;
import org.apache.rocketmq.client.producer.SendCallback;
import org.apache.rocketmq.client.producer.SendResult;
import org.apache.rocketmq.client.producer.SendStatus;
import org.apache.rocketmq.remoting.protocol.ResponseCode;

/** The client's callback for one pooled message, reused for each of its sends. */
record Completion(Message message, SessionContext context) implements SendCallback {
    static Completion of(Message message, SessionContext context) {
        if (message.attachment() instanceof Completion kept) {
            return kept;
        }
        Completion completion = new Completion(message, context);
        message.attach(completion);
        return completion;
    }

    /** The client also calls it a success when the flush or the copy that the broker promises did not happen. */
    @Override
    public void onSuccess(SendResult result) {
        if (result.getSendStatus() == SendStatus.SEND_OK) {
            message.acknowledged();
        } else {
            message.failed(new BrokerException("the broker answered " + result.getSendStatus()));
        }
    }

    @Override
    public void onException(Throwable failure) {
        if (Failures.code(failure) == ResponseCode.SYSTEM_BUSY
                || failure.getCause() instanceof RejectedExecutionException) {
            context.warn("Sends were refused because too many were waiting; set enableBackpressure: true, or lower"
                    + " backpressureConcurrency.");
        }
        message.failed(Failures.cannot("publish", failure));
    }
}
