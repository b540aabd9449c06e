package io.brokerbench.worker;

import io.brokerbench.load.ClockOffset;
import io.brokerbench.protocol.Command;
import io.brokerbench.protocol.Machine;
import io.brokerbench.protocol.RunSetup;
import io.brokerbench.protocol.Status;
import io.brokerbench.protocol.Worker;
import io.brokerbench.protocol.WorkerException;
import io.brokerbench.protocol.WorkerInfo;

/** A worker that only lets its machine be read. It loads no driver, and so runs nobody's code. */
public final class Observer implements Worker {
    private final Machine machine;
    private final WorkerInfo info = ThisMachine.info(ThisMachine.clockId());

    public Observer(Machine machine) {
        this.machine = machine;
    }

    @Override
    public WorkerInfo info() {
        return info;
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public Machine machine() {
        return machine;
    }

    @Override
    public void begin(RunSetup setup) {
        throw refusal();
    }

    @Override
    public void submit(String runId, int number, Command command) {
        throw refusal();
    }

    @Override
    public Status poll(String runId, long nextTick, ClockOffset clockOffset) {
        throw refusal();
    }

    @Override
    public void end(String runId) {
        // It never had the run.
    }

    private static WorkerException refusal() {
        return WorkerException.refused("it was started with --observe and takes no load; name it under --observers");
    }
}
