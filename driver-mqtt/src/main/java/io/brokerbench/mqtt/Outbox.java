package io.brokerbench.mqtt;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Message;
import io.brokerbench.support.Window;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.handler.codec.mqtt.MqttFixedHeader;
import io.netty.handler.codec.mqtt.MqttMessage;
import io.netty.handler.codec.mqtt.MqttMessageType;
import io.netty.handler.codec.mqtt.MqttPublishMessage;
import io.netty.handler.codec.mqtt.MqttPublishVariableHeader;
import io.netty.handler.codec.mqtt.MqttQoS;
import java.util.HashMap;
import java.util.Map;

/** One connection's publishes. Each is complete once written at QoS 0, with PUBACK at 1, and with PUBCOMP at 2. */
final class Outbox {
    private static final int MAX_UNANSWERED = 1024;

    private final Channel channel;
    private final MqttQoS qos;
    private final MqttFixedHeader header;
    private final Window window;

    /** By packet id. These belong to the connection's thread. */
    private final Map<Integer, Message> unanswered = new HashMap<>();

    private int lastId;
    private Throwable broken;

    Outbox(Channel channel, MqttQoS qos, int receiveMaximum) {
        this.channel = channel;
        this.qos = qos;
        this.header = new MqttFixedHeader(MqttMessageType.PUBLISH, false, qos, false, 0);
        this.window =
                new Window(qos == MqttQoS.AT_MOST_ONCE ? MAX_UNANSWERED : Math.min(MAX_UNANSWERED, receiveMaximum));
    }

    void send(String topic, Message message) {
        if (window.enter(message)) {
            channel.eventLoop().execute(() -> write(topic, message));
        }
    }

    void answered(MqttMessage packet) {
        int id = Packets.idOf(packet);
        int code = Packets.codeOf(packet);
        if (packet.fixedHeader().messageType() == MqttMessageType.PUBREC && code < Packets.FIRST_ERROR) {
            var unused = channel.writeAndFlush(Packets.reply(MqttMessageType.PUBREL, id), channel.voidPromise());
        } else if (unanswered.containsKey(id)) {
            window.leave(
                    unanswered.remove(id),
                    code < Packets.FIRST_ERROR
                            ? null
                            : new BrokerException("the broker answered " + Packets.reason(code)));
        }
    }

    void failAll(Throwable cause) {
        if (broken == null) {
            broken = cause;
        }
        unanswered.values().forEach(message -> window.leave(message, broken));
        unanswered.clear();
    }

    /** The encoder copies the payload within the write. */
    private void write(String topic, Message message) {
        if (broken != null) {
            window.leave(message, broken);
        } else if (qos == MqttQoS.AT_MOST_ONCE) {
            var unused = channel.writeAndFlush(publish(topic, 0, message))
                    .addListener(written -> window.leave(message, written.cause()));
        } else {
            do {
                lastId = lastId % Short.MAX_VALUE + 1;
            } while (unanswered.putIfAbsent(lastId, message) != null);
            var unused = channel.writeAndFlush(publish(topic, lastId, message), channel.voidPromise());
        }
    }

    private MqttMessage publish(String topic, int id, Message message) {
        return new MqttPublishMessage(
                header, new MqttPublishVariableHeader(topic, id), Unpooled.wrappedBuffer(message.payload()));
    }
}
