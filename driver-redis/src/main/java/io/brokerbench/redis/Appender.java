package io.brokerbench.redis;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Message;
import io.brokerbench.driver.Producer;
import io.lettuce.core.XAddArgs;
import io.lettuce.core.api.async.RedisAsyncCommands;
import java.util.Map;

/** Appends to one stream, without waiting for earlier answers. Its connection is the session's. */
final class Appender implements Producer {
    private final RedisAsyncCommands<String, byte[]> commands;
    private final String stream;
    private final XAddArgs arguments = new XAddArgs().nomkstream();

    Appender(RedisAsyncCommands<String, byte[]> commands, String stream, long maxLength) {
        this.commands = commands;
        this.stream = stream;
        if (maxLength > 0) {
            arguments.maxlen(maxLength).approximateTrimming();
        }
    }

    @Override
    public void send(Message message) {
        var unused = commands.xadd(stream, arguments, Map.of(RedisSession.FIELD, message.payload()))
                .whenComplete((id, error) -> {
                    if (error != null) {
                        message.failed(error);
                    } else if (id == null) {
                        message.failed(new BrokerException("the stream " + stream + " is gone; has Redis evicted it?"));
                    } else {
                        message.acknowledged();
                    }
                });
    }

    @Override
    public void close() {}
}
