package io.brokerbench.pulsar;

import io.brokerbench.driver.Settings;
import java.util.concurrent.TimeUnit;
import org.apache.pulsar.client.api.CompressionType;
import org.apache.pulsar.client.api.ProducerBuilder;
import org.apache.pulsar.client.api.PulsarClient;

/** The keys under {@code producer}. A count of 0 is no limit. */
record ProducerSettings(
        boolean batching,
        int batchDelayMillis,
        int batchBytes,
        int batchMessages,
        boolean blockIfQueueFull,
        int pendingMessages,
        CompressionType compression,
        int compressAboveBytes) {

    static ProducerSettings read(Settings producer) {
        return new ProducerSettings(
                producer.flag("batchingEnabled", true),
                (int) producer.number("batchingMaxPublishDelayMs", 1, 1, 3_600_000),
                (int) producer.number("batchingMaxBytes", 1 << 20, 0, Integer.MAX_VALUE),
                (int) producer.number("batchingMaxMessages", 0, 0, Integer.MAX_VALUE),
                producer.flag("blockIfQueueFull", true),
                (int) producer.number("pendingQueueSize", 0, 0, Integer.MAX_VALUE),
                producer.choice("compressionType", CompressionType.NONE),
                (int) producer.number("compressionMinMsgBodySize", 4096, 0, Integer.MAX_VALUE));
    }

    boolean compresses() {
        return compression != CompressionType.NONE;
    }

    /** Sends never time out: the framework decides when a broker has been silent for too long. */
    ProducerBuilder<byte[]> builder(PulsarClient client) {
        return client.newProducer()
                .enableBatching(batching)
                .batchingMaxPublishDelay(batchDelayMillis, TimeUnit.MILLISECONDS)
                .batchingMaxBytes(batchBytes)
                .batchingMaxMessages(batchMessages == 0 ? Integer.MAX_VALUE : batchMessages)
                .blockIfQueueFull(blockIfQueueFull)
                .maxPendingMessages(pendingMessages)
                .compressionType(compression)
                .compressionMinMsgBodySize(compressAboveBytes)
                .sendTimeout(0, TimeUnit.SECONDS)
                .autoUpdatePartitions(false);
    }
}
