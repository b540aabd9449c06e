package io.brokerbench.load;

import io.brokerbench.driver.Clock;
import io.brokerbench.driver.MessageListener;
import io.brokerbench.metrics.LogCache;
import io.brokerbench.metrics.Recorder;
import io.brokerbench.metrics.Tally;
import io.brokerbench.metrics.ThreadLog;
import java.nio.ByteBuffer;

/**
 * The receive path for topics that the run does not write to in step with its reading. A message that
 * carries the run's stamp gets a latency, whatever its size has become on the way. Any other is foreign.
 */
final class UntrackedListener implements MessageListener {
    private final LoadSpec spec;
    private final Clock clock;
    private final Recorder recorder;
    private final LogCache logs;
    private final int stampedFrom;

    UntrackedListener(LoadSpec spec, Clock clock, Recorder recorder) {
        this.spec = spec;
        this.clock = clock;
        this.recorder = recorder;
        this.logs = new LogCache(recorder);
        this.stampedFrom = spec.stamped() && !spec.existing().replayed() ? Stamp.BYTES : Integer.MAX_VALUE;
    }

    @Override
    public void onMessage(int partition, byte[] bytes, int offset, int length) {
        long now = clock.nanoTime();
        if (length >= stampedFrom && isOurs(Stamp.word(bytes, offset, 0), Stamp.word(bytes, offset, 1))) {
            own(Stamp.word(bytes, offset, 1), Stamp.word(bytes, offset, 2), Stamp.word(bytes, offset, 3), now);
        } else {
            foreign(length, now);
        }
    }

    @Override
    public void onMessage(int partition, ByteBuffer bytes) {
        long now = clock.nanoTime();
        if (bytes.remaining() >= stampedFrom && isOurs(Stamp.word(bytes, 0), Stamp.word(bytes, 1))) {
            own(Stamp.word(bytes, 1), Stamp.word(bytes, 2), Stamp.word(bytes, 3), now);
        } else {
            foreign(bytes.remaining(), now);
        }
    }

    private boolean isOurs(long origin, long position) {
        return Stamp.runTag(origin) == spec.runTag() && Stamp.step(position) < spec.steps();
    }

    private void own(long position, long dueNanos, long tail, long now) {
        ThreadLog log = logs.log();
        Tally tally = log.enter(Stamp.step(position), now);
        try {
            tally.deliverUntracked(dueNanos, Stamp.sentNanos(dueNanos, tail), now);
        } finally {
            log.exit();
        }
    }

    private void foreign(int length, long now) {
        if (recorder.hasStarted(now)) {
            ThreadLog log = logs.log();
            log.enter(spec.steps() - 1, now).deliverForeign(length);
            log.exit();
        }
    }
}
