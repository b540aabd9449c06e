package io.brokerbench.support;

import io.brokerbench.driver.Consumer;

/** A consumer whose subscription holds its messages by the time it is created, and which a {@link Gate} pauses. */
public abstract class GatedConsumer implements Consumer {
    protected final Gate gate = new Gate();

    @Override
    public final boolean isReady() {
        return true;
    }

    @Override
    public final void pause() {
        gate.pause();
    }

    @Override
    public final void resume() {
        gate.resume();
    }
}
