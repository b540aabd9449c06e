package io.brokerbench.load;

import io.brokerbench.driver.Clock;
import io.brokerbench.driver.Producer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One thread's send loop over its producers. It never moves the schedule: after a stall it sends
 * what is overdue at once, and each of those messages carries the time at which it was due.
 */
final class Sender {
    private static final long MAX_OWN_PAYLOAD_BYTES = 16 << 20;

    private final Supplies supplies;
    private final LoadSpec spec;
    private final Clock clock;
    private final Producer[] producers;
    private final int[] indexes;
    private final byte[][] payloads;
    private final int[] sizes;
    private final Keys keys;
    private final boolean stamped;
    private final int runTag;

    /** With a client that copies, and room for a set of payloads for each thread, ours need not be copied too. */
    private final boolean stampsInPlace;

    private final int maxInFlight;
    private final Pacer pacer;
    private final MessagePool[] pools;
    private final AtomicLongArray sentByStep;
    private final AtomicLongArray limitedNanosByStep;
    private volatile boolean stopped;
    private volatile boolean finished;
    private int nextPayload;
    private long wokeNanos = Long.MIN_VALUE;

    /** What the senders of a worker have in common. */
    @SuppressWarnings("ArrayRecordComponent")
    record Supplies(
            LoadSpec spec, Clock clock, Outcomes outcomes, byte[][] payloads, Keys keys, boolean keepsPayload) {}

    /** The producers must be in ascending order, which is the order of their due times. */
    Sender(Supplies supplies, List<NumberedProducer> producers, int maxInFlight, int threads) {
        this.supplies = supplies;
        this.spec = supplies.spec();
        this.clock = supplies.clock();
        this.producers = producers.stream().map(NumberedProducer::producer).toArray(Producer[]::new);
        this.indexes = producers.stream().mapToInt(NumberedProducer::index).toArray();
        this.payloads = supplies.payloads();
        this.sizes = spec.payload().sizes(spec.topology().messageSize());
        this.keys = supplies.keys();
        this.stamped = spec.stamped();
        this.runTag = spec.runTag();
        this.stampsInPlace = !supplies.keepsPayload()
                && Stream.of(payloads).mapToLong(payload -> payload.length).sum() * threads <= MAX_OWN_PAYLOAD_BYTES;
        this.maxInFlight = maxInFlight;
        this.pacer = new Pacer(clock, () -> stopped, spec.pacingSpinNanos(), threads);
        this.pools = new MessagePool[producers.size()];
        this.sentByStep = new AtomicLongArray(slot(spec.steps()) + slot(0));
        this.limitedNanosByStep = new AtomicLongArray(spec.steps());
        this.nextPayload =
                (int) ((long) payloads.length * indexes[0] / spec.topology().producers());
    }

    void run(LoadPlan plan) {
        try {
            Pacer.sharpenTimers();
            createPools();
            for (int step = 0; step < spec.steps(); step++) {
                runStep(plan, step);
            }
        } finally {
            finished = true;
        }
    }

    void stop() {
        stopped = true;
    }

    boolean stopped() {
        return stopped;
    }

    boolean finished() {
        return finished;
    }

    long sent(int step) {
        return sentByStep.get(slot(step));
    }

    /** How long the in-flight limit kept a message from being sent. */
    long limitedNanos(int step) {
        return limitedNanosByStep.get(step);
    }

    long spunNanos() {
        return pacer.spunNanos();
    }

    /** Leaves a cache line free on either side, since each thread writes its count for every message. */
    private static int slot(int step) {
        return 8 + step;
    }

    private void createPools() {
        byte[][] shared =
                stampsInPlace ? Stream.of(payloads).map(byte[]::clone).toArray(byte[][]::new) : bufferOfEachSize();
        Supplier<byte[][]> buffers = supplies.keepsPayload() ? this::bufferOfEachSize : () -> shared;
        if (spec.synchronous()) {
            Arrays.setAll(pools, i -> new MessagePool(clock, supplies.outcomes(), buffers, 1));
        } else {
            Arrays.fill(pools, new MessagePool(clock, supplies.outcomes(), buffers, maxInFlight));
        }
    }

    private byte[][] bufferOfEachSize() {
        byte[][] buffers = new byte[sizes.length][];
        Arrays.setAll(buffers, i -> Arrays.copyOf(payloads[0], sizes[i]));
        return buffers;
    }

    private void runStep(LoadPlan plan, int step) {
        long startNanos = plan.timeline().startOfStep(step);
        long cutoffNanos = plan.cutoffNanos(step);
        RateShape shape = plan.rates().get(step);
        Schedule schedule = shape.schedule().orElse(null);
        long messages = schedule == null
                ? Long.MAX_VALUE
                : schedule.dueWithin(plan.timeline().stepNanos().get(step));
        long allProducers = spec.topology().producers();

        long most = Math.min(messages, plan.mostMessagesIn(step));
        if (shape.arrivals().poisson()) {
            var arrivals = new PoissonArrivals(indexes, allProducers, messages, (long) (runTag + step) << Integer.SIZE);
            for (var next = arrivals.next(); next != null && next.place <= (double) most; next = arrivals.next()) {
                if (!send(
                        next.slot, step, next.sequence, startNanos + schedule.nanosAt(next.place), true, cutoffNanos)) {
                    break;
                }
            }
            return;
        }
        for (long sequence = 0; ; sequence++) {
            for (int i = 0; i < producers.length; i++) {
                long number = sequence * allProducers + indexes[i];
                long dueNanos = schedule == null ? startNanos : startNanos + schedule.offsetNanos(number);
                if (number >= most || !send(i, step, sequence, dueNanos, schedule != null, cutoffNanos)) {
                    return;
                }
            }
        }
    }

    /** Sends one message, no earlier than it is due. Returns false if the step is over. */
    private boolean send(int slot, int step, long sequence, long dueNanos, boolean scheduled, long cutoffNanos) {
        MessagePool pool = pools[slot];
        PooledMessage message = pool.take();
        if (message == null) {
            message = awaitMessage(pool, step, dueNanos, cutoffNanos);
            if (message == null) {
                return false;
            }
        }
        int producer = indexes[slot];
        choosePayload(message);
        if (keys.inUse()) {
            message.key = keys.next(producer, sequence);
        }

        long now = clock.nanoTime();
        if (now < dueNanos) {
            now = pacer.await(dueNanos, now);
            wokeNanos = now;
        }
        if (now >= cutoffNanos || stopped) {
            pool.release(message);
            return false;
        }
        message.producer = producer;
        message.step = step;
        message.sequence = sequence;
        message.dueNanos = scheduled ? dueNanos : now;
        message.sentNanos = now;
        message.pacingLagNanos = wokeNanos > message.dueNanos ? wokeNanos - message.dueNanos : 0;
        message.inFlight = true;
        if (stamped) {
            Stamp.write(message.payload(), runTag, producer, step, sequence, message.dueNanos, now);
        }
        sentByStep.setRelease(slot(step), sentByStep.getPlain(slot(step)) + 1);
        producers[slot].send(message);
        return true;
    }

    /** A buffer starts as a copy of the first payload, so a single payload is never copied again. */
    private void choosePayload(PooledMessage message) {
        if (payloads.length > 1) {
            if (stampsInPlace) {
                message.buffer = nextPayload;
            } else {
                byte[] payload = payloads[nextPayload];
                message.buffer = Arrays.binarySearch(sizes, payload.length);
                System.arraycopy(payload, 0, message.payload(), 0, payload.length);
            }
            nextPayload = nextPayload + 1 == payloads.length ? 0 : nextPayload + 1;
        }
    }

    private PooledMessage awaitMessage(MessagePool pool, int step, long dueNanos, long cutoffNanos) {
        long sinceNanos = Math.max(dueNanos, clock.nanoTime());
        PooledMessage message = null;
        while (message == null && !stopped && clock.nanoTime() < cutoffNanos) {
            pool.awaitRelease(cutoffNanos);
            message = pool.take();
        }
        limitedNanosByStep.addAndGet(step, Math.max(0, clock.nanoTime() - sinceNanos));
        return message;
    }
}
