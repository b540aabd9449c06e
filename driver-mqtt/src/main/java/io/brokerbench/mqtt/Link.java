package io.brokerbench.mqtt;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.support.Waits;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.mqtt.MqttConnAckMessage;
import io.netty.handler.codec.mqtt.MqttConnAckVariableHeader;
import io.netty.handler.codec.mqtt.MqttConnectReturnCode;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageBuilders;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttProperties;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttQoS;
import io.netty.handler.codec.mqtt.MqttSubAckMessage;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** One client's connection: its start, its subscriptions and its end. It never reconnects. */
final class Link extends SimpleChannelInboundHandler<MqttMessage> {
    private static final int KEEP_ALIVE_SECONDS = 120;

    /** Subscriptions are made one at a time, under an id that no publish gets. */
    private static final int SUBSCRIBE_ID = 65_535;

    private final ConfiguredMqtt settings;
    private final String name;
    private final java.util.function.Consumer<Throwable> onBroken;
    private final CompletableFuture<Link> accepted = new CompletableFuture<>();
    private volatile CompletableFuture<Integer> granted = new CompletableFuture<>();
    private volatile java.util.function.Consumer<MqttPublishMessage> receiver = publish -> {};
    private volatile boolean over;
    private Channel channel;
    private Outbox outbox;

    Link(ConfiguredMqtt settings, String name, java.util.function.Consumer<Throwable> onBroken) {
        this.settings = settings;
        this.name = name;
        this.onBroken = onBroken;
    }

    Link awaitAccepted() throws InterruptedException, ExecutionException {
        return accepted.get();
    }

    Outbox outbox() {
        return outbox;
    }

    Channel channel() {
        return channel;
    }

    /** The receiver runs on the connection's thread, and must {@link #acknowledge} what it gets. */
    void receiveWith(java.util.function.Consumer<MqttPublishMessage> newReceiver) {
        receiver = newReceiver;
    }

    void subscribe(String filter, MqttQoS qos) {
        granted = new CompletableFuture<>();
        write(MqttMessageBuilders.subscribe()
                .messageId(SUBSCRIBE_ID)
                .addSubscription(qos, filter)
                .build());
        int code = Waits.await("subscribe to " + filter, Waits.ANSWER, granted);
        if (code != qos.value()) {
            throw new BrokerException("cannot subscribe to " + filter + ": the broker "
                    + (code < Packets.FIRST_ERROR
                            ? "grants only QoS " + code + "; lower client.qos"
                            : "answered " + Packets.reason(code)));
        }
    }

    void acknowledge(MqttPublishMessage publish) {
        MqttQoS qos = publish.fixedHeader().qosLevel();
        if (qos != MqttQoS.AT_MOST_ONCE) {
            write(Packets.reply(
                    qos == MqttQoS.AT_LEAST_ONCE ? MqttMessageType.PUBACK : MqttMessageType.PUBREC,
                    publish.variableHeader().packetId()));
        }
    }

    /** Ends the client's session too, which the broker would otherwise keep. */
    void close() {
        over = true;
        Waits.close(() -> channel.writeAndFlush(Packets.goodbye()).await());
        var unused = channel.close();
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        channel = context.channel();
        write(Packets.hello(settings, name, KEEP_ALIVE_SECONDS));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, MqttMessage packet) {
        if (packet.decoderResult().isFailure()) {
            end("its answer is not MQTT 5: "
                    + Waits.reason(packet.decoderResult().cause()));
            return;
        }
        switch (packet.fixedHeader().messageType()) {
            case PUBLISH -> receiver.accept((MqttPublishMessage) packet);
            case PUBACK, PUBREC, PUBCOMP -> outbox.answered(packet);
            case PUBREL -> write(Packets.reply(MqttMessageType.PUBCOMP, Packets.idOf(packet)));
            case SUBACK ->
                granted.complete(
                        ((MqttSubAckMessage) packet).payload().reasonCodes().get(0));
            case CONNACK -> accept(((MqttConnAckMessage) packet).variableHeader());
            case DISCONNECT -> end("the broker hung up with " + Packets.reason(Packets.codeOf(packet)));
            default -> {}
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable error) {
        end(Waits.reason(error));
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        end("the broker closed it");
    }

    private void accept(MqttConnAckVariableHeader answer) {
        int highestQos = Packets.number(answer.properties(), MqttProperties.MAXIMUM_QOS, 2);
        if (answer.connectReturnCode() != MqttConnectReturnCode.CONNECTION_ACCEPTED) {
            end("it answered " + answer.connectReturnCode());
        } else if (highestQos < settings.qos().value()) {
            end("it offers QoS " + highestQos + " at most; lower client.qos");
        } else {
            outbox = new Outbox(
                    channel,
                    settings.qos(),
                    Packets.number(answer.properties(), MqttProperties.RECEIVE_MAXIMUM, Integer.MAX_VALUE));
            long pingMillis =
                    500L * Packets.number(answer.properties(), MqttProperties.SERVER_KEEP_ALIVE, KEEP_ALIVE_SECONDS);
            if (pingMillis > 0) {
                var pings = channel.eventLoop()
                        .scheduleAtFixedRate(
                                () -> write(MqttMessage.PINGREQ), pingMillis, pingMillis, TimeUnit.MILLISECONDS);
                var unused = channel.closeFuture().addListener(closed -> pings.cancel(false));
            }
            accepted.complete(this);
        }
    }

    private void end(String reason) {
        BrokerException broken =
                new BrokerException("the connection to the MQTT broker at " + settings.address() + " broke: " + reason);
        if (!accepted.completeExceptionally(new IOException(reason)) && !over) {
            onBroken.accept(broken);
        }
        over = true;
        granted.completeExceptionally(broken);
        if (outbox != null) {
            outbox.failAll(broken);
        }
        var unused = channel.close();
    }

    private void write(MqttMessage packet) {
        var unused = channel.writeAndFlush(packet, channel.voidPromise());
    }
}
