package io.brokerbench.load;

import io.brokerbench.driver.Clock;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.driver.Topology;
import io.brokerbench.metrics.Ledger;
import io.brokerbench.metrics.LogCache;
import io.brokerbench.metrics.Marks;
import io.brokerbench.metrics.Recorder;
import io.brokerbench.metrics.Tally;
import io.brokerbench.metrics.ThreadLog;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.atomic.LongAdder;

/** A worker's receive path: reads the stamp, checks order, and records the delivery. */
public final class Receivers {
    private final LoadSpec spec;
    private final Clock clock;
    private final Recorder recorder;
    private final Probes probes;
    private final LongAdder foreign = new LongAdder();

    /**
     * For each stream and partition, one more than the highest position seen. An entry needs no lock,
     * since drivers deliver one producer's messages of one partition one at a time.
     */
    private final AtomicReferenceArray<long[]> nextPositions;

    public Receivers(LoadSpec spec, Clock clock, Recorder recorder, Probes probes) {
        this.spec = spec;
        this.clock = clock;
        this.recorder = recorder;
        this.probes = probes;
        Topology topology = spec.topology();
        this.nextPositions =
                new AtomicReferenceArray<>(Math.toIntExact(topology.producers() * topology.subscriptionsPerTopic()));
    }

    /** The listener for a consumer of one of a topic's subscriptions. */
    public MessageListener listener(int topic, int subscription) {
        return spec.existing().split() || spec.existing().replayed()
                ? new UntrackedListener(spec, clock, recorder)
                : new Listener(topic, subscription);
    }

    /** Deliveries on the run's own topics that were not its messages for that topic, whole. They count toward nothing. */
    public long foreign() {
        return foreign.sum();
    }

    private final class Listener implements MessageListener {
        private final boolean stamped = spec.stamped();
        private final int runTag = spec.runTag();
        private final int steps = spec.steps();
        private final int messageSize = spec.topology().messageSize();
        private final int[] sizes = spec.payload().sizes(messageSize);
        private final int partitions = spec.topology().partitionsPerTopic();
        private final int producers = spec.topology().producersPerTopic();
        private final int subscriptions = spec.topology().subscriptionsPerTopic();
        private final LogCache logs = new LogCache(recorder);
        private final int topic;
        private final int subscription;

        Listener(int topic, int subscription) {
            this.topic = topic;
            this.subscription = subscription;
        }

        @Override
        public void onMessage(int partition, byte[] bytes, int offset, int length) {
            long now = clock.nanoTime();
            if (stamped && isOurSize(length)) {
                receive(
                        partition,
                        Stamp.word(bytes, offset, 0),
                        Stamp.word(bytes, offset, 1),
                        Stamp.word(bytes, offset, 2),
                        Stamp.word(bytes, offset, 3),
                        length,
                        now);
            } else {
                receiveWithoutStamp(length, now);
            }
        }

        @Override
        public void onMessage(int partition, ByteBuffer bytes) {
            long now = clock.nanoTime();
            if (stamped && isOurSize(bytes.remaining())) {
                receive(
                        partition,
                        Stamp.word(bytes, 0),
                        Stamp.word(bytes, 1),
                        Stamp.word(bytes, 2),
                        Stamp.word(bytes, 3),
                        bytes.remaining(),
                        now);
            } else {
                receiveWithoutStamp(bytes.remaining(), now);
            }
        }

        private void receive(
                int partition, long origin, long position, long dueNanos, long sentNanos, int length, long now) {
            int producer = Stamp.producer(origin);
            int step = Stamp.step(position);
            long sequence = Stamp.sequence(position);
            long withinTopic = producer - (long) topic * producers;
            boolean ours = Stamp.runTag(origin) == runTag && withinTopic >= 0 && withinTopic < producers;
            if (ours && step < steps && sequence >>> Marks.SEQUENCE_BITS == 0) {
                int stream = Ledger.stream(producer, subscription, subscriptions);
                boolean behind = isBehind(stream, partition, position);
                ThreadLog log = logs.log();
                Tally tally = log.enter(step, now);
                try {
                    tally.deliver(stream, sequence, behind, dueNanos, sentNanos, now);
                } finally {
                    log.exit();
                }
            } else if (ours && step == Stamp.PROBE_STEP) {
                probes.arrived(topic * subscriptions + subscription, sequence);
            } else {
                receiveForeign(length, now);
            }
        }

        private void receiveForeign(int length, long now) {
            if (!spec.existing().inUse()) {
                foreign.increment();
            } else if (recorder.hasStarted(now)) {
                ThreadLog log = logs.log();
                log.enter(steps - 1, now).deliverForeign(length);
                log.exit();
            }
        }

        private boolean isOurSize(int length) {
            return length == messageSize || Arrays.binarySearch(sizes, length) >= 0;
        }

        private boolean isBehind(int stream, int partition, long position) {
            if (partition < 0 || partition >= partitions) {
                return false;
            }
            long[] next = nextPositions.get(stream);
            if (next == null) {
                nextPositions.compareAndSet(stream, null, new long[partitions]);
                next = nextPositions.get(stream);
            }
            if (position < next[partition]) {
                return true;
            }
            next[partition] = position + 1;
            return false;
        }

        private void receiveWithoutStamp(int length, long now) {
            if (stamped) {
                receiveForeign(length, now);
                return;
            }
            ThreadLog log = logs.log();
            log.enter(steps - 1, now).deliverUnstamped();
            log.exit();
        }
    }
}
