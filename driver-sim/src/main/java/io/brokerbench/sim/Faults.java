package io.brokerbench.sim;

/**
 * Picks every Nth message of one producer. Producers are staggered over the period, so that the
 * total is also one in N when each sends fewer than N.
 */
final class Faults {
    private final Behaviour behaviour;
    private final double phase;
    private long count;

    /** What happens to a message. Where two faults meet on one, the first of these wins. */
    enum Fate {
        REFUSE,
        DROP,
        CORRUPT,
        HOLD_BACK,
        DUPLICATE,
        DELIVER
    }

    Faults(Behaviour behaviour, int producer, long producers) {
        this.behaviour = behaviour;
        this.phase = (producer + 0.5) / (double) producers;
    }

    Fate next() {
        count++;
        if (hits(behaviour.failEvery())) {
            return Fate.REFUSE;
        }
        if (hits(behaviour.dropEvery())) {
            return Fate.DROP;
        }
        if (hits(behaviour.corruptEvery())) {
            return Fate.CORRUPT;
        }
        if (hits(behaviour.reorderEvery())) {
            return Fate.HOLD_BACK;
        }
        return hits(behaviour.duplicateEvery()) ? Fate.DUPLICATE : Fate.DELIVER;
    }

    private boolean hits(long every) {
        return every > 0 && (count + (long) (phase * (double) every)) % every == 0;
    }
}
