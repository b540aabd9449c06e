package io.brokerbench.redis;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.SessionContext;
import io.brokerbench.support.Waits;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisChannelHandler;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisConnectionStateListener;
import io.lettuce.core.RedisURI;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.resource.ClientResources;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** A session's connections, on threads that they share. */
final class Connections {
    private static final RedisCodec<String, byte[]> CODEC = RedisCodec.of(StringCodec.UTF8, ByteArrayCodec.INSTANCE);

    private final ConfiguredRedis settings;
    private final ClientResources threads = ClientResources.create();
    private final RedisClient client = RedisClient.create(threads);

    Connections(ConfiguredRedis settings, SessionContext context) {
        this.settings = settings;
        // After reconnecting, the client would send unanswered commands again and miss the replies to others.
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                .timeoutOptions(TimeoutOptions.builder().timeoutCommands(false).build())
                .build());
        client.addListener(new RedisConnectionStateListener() {
            @Override
            public void onRedisDisconnected(RedisChannelHandler<?, ?> connection) {
                if (!connection.isClosed()) {
                    context.fail(new BrokerException("a connection to Redis at " + settings.address() + " broke"));
                }
            }
        });
    }

    StatefulRedisConnection<String, byte[]> open() {
        RedisURI.Builder uri = RedisURI.builder()
                .withHost(settings.host())
                .withPort(settings.port())
                .withSsl(settings.tls())
                .withTimeout(Waits.ANSWER);
        settings.password().ifPresent(password -> settings.user()
                .ifPresentOrElse(
                        user -> uri.withAuthentication(user, password),
                        () -> uri.withPassword(password.toCharArray())));
        return Waits.await(
                "connect to Redis at " + settings.address(), Waits.CONNECT, client.connectAsync(CODEC, uri.build()));
    }

    void close() {
        Waits.close(() -> client.shutdown(Duration.ZERO, Waits.CLOSE));
        Waits.close(() -> threads.shutdown(0, 1, TimeUnit.SECONDS).get());
    }
}
