package com.example.spool;

import io.brokerbench.driver.BrokerException;
import io.brokerbench.driver.Message;
import io.brokerbench.driver.Producer;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Appends each message, behind its length, in one write, so that those of several producers do not mix. */
final class SpoolProducer implements Producer {
    static final int MAX_RECORD_BYTES = 1 << 20;

    private final List<FileOutputStream> partitions = new ArrayList<>();
    private final ByteBuffer record = ByteBuffer.allocate(MAX_RECORD_BYTES);
    private final boolean fsync;
    private int turn;

    SpoolProducer(List<Path> files, boolean fsync) {
        this.fsync = fsync;
        try {
            for (Path file : files) {
                partitions.add(new FileOutputStream(file.toFile(), true));
            }
        } catch (IOException e) {
            close();
            throw new BrokerException("cannot open a partition", e);
        }
    }

    @Override
    public void send(Message message) {
        byte[] payload = message.payload();
        try {
            if (Integer.BYTES + payload.length > MAX_RECORD_BYTES) {
                throw new IOException("a message must be under 1 MiB");
            }
            FileOutputStream file = partitions.get(partitionOf(message));
            record.clear().putInt(payload.length).put(payload);
            file.write(record.array(), 0, record.position());
            if (fsync) {
                file.getFD().sync();
            }
        } catch (IOException e) {
            message.failed(e);
            return;
        }
        message.acknowledged();
    }

    @Override
    public void close() {
        try {
            for (FileOutputStream file : partitions) {
                file.close();
            }
        } catch (IOException e) {
            throw new BrokerException("cannot close a partition", e);
        }
    }

    private int partitionOf(Message message) {
        if (message.partition() != Message.ANY_PARTITION) {
            return message.partition();
        }
        return Math.floorMod(
                message.key() == null ? turn++ : message.key().text().hashCode(), partitions.size());
    }
}
