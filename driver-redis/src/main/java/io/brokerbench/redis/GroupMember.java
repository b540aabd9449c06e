package io.brokerbench.redis;

import io.brokerbench.driver.ConsumerSpec;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.support.Daemons;
import io.brokerbench.support.Gate;
import io.brokerbench.support.GatedConsumer;
import io.brokerbench.support.Unpartitioned;
import io.brokerbench.support.Waits;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.XReadArgs.StreamOffset;
import io.lettuce.core.api.StatefulRedisConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/** Reads a batch, delivers it, acknowledges it and reads the next, on a connection of its own. */
final class GroupMember extends GatedConsumer {
    private static final Duration BLOCK = Duration.ofSeconds(10);

    private final StatefulRedisConnection<String, byte[]> connection;
    private final io.lettuce.core.Consumer<String> member;
    private final XReadArgs arguments;
    private final StreamOffset<String>[] streams;
    private final int partition;
    private final MessageListener listener;
    private final SessionContext context;
    private final Optional<ExecutorService> ownThread;
    private final Executor deliveries;

    @SuppressWarnings("unchecked") // The client takes an array.
    GroupMember(
            StatefulRedisConnection<String, byte[]> connection,
            ConsumerSpec spec,
            int batchSize,
            MessageListener listener,
            SessionContext context) {
        this.connection = connection;
        this.member = io.lettuce.core.Consumer.from(spec.subscription(), spec.client());
        this.arguments = XReadArgs.Builder.count(batchSize).block(BLOCK);
        this.streams = spec.topics().stream()
                .map(topic -> StreamOffset.lastConsumed(topic.name()))
                .toArray(StreamOffset[]::new);
        this.partition = Unpartitioned.partitionOf(spec);
        this.listener = listener;
        this.context = context;
        this.ownThread = Gate.isNeededIn(context) ? Optional.of(Daemons.single("redis-consumer")) : Optional.empty();
        this.deliveries = ownThread.isPresent() ? ownThread.get() : Runnable::run;
    }

    void read() {
        var unused = connection
                .async()
                .xreadgroup(member, arguments, streams)
                .thenAcceptAsync(this::deliver, deliveries)
                .exceptionally(error -> {
                    if (!gate.isClosed()) {
                        context.fail(Waits.failure("read from Redis", error));
                    }
                    return null;
                });
    }

    @Override
    public void close() {
        gate.close();
        var unused = connection.closeAsync();
        ownThread.ifPresent(ExecutorService::shutdownNow);
    }

    private void deliver(List<StreamMessage<String, byte[]>> batch) {
        Map<String, List<String>> idsByStream = new HashMap<>();
        for (StreamMessage<String, byte[]> entry : batch) {
            if (!gate.pass()) {
                return;
            }
            byte[] payload = entry.getBody().getOrDefault(RedisSession.FIELD, new byte[0]);
            listener.onMessage(partition, payload, 0, payload.length);
            idsByStream
                    .computeIfAbsent(entry.getStream(), stream -> new ArrayList<>())
                    .add(entry.getId());
        }
        idsByStream.forEach((stream, ids) -> {
            // If the connection breaks, the read that follows reports it.
            var unused = connection.async().xack(stream, member.getGroup(), ids.toArray(String[]::new));
        });
        read();
    }
}
