package io.brokerbench.http;

import io.brokerbench.protocol.Machine;
import java.util.Map;

/** The machine of a worker behind HTTP. */
record RemoteMachine(RemoteWorker worker) implements Machine {
    @Override
    public Description describe() {
        return worker.describe();
    }

    @Override
    public Snapshot read(Query query) {
        return worker.callPatiently(Wire.READ, query, Snapshot.class);
    }

    @Override
    public byte[] profile(ProfileStep step) {
        return worker.callPatiently(Wire.PROFILE, step, byte[].class);
    }

    @Override
    public Health examine() {
        return worker.callPatiently(Wire.EXAMINE, null, Health.class);
    }

    @Override
    public Map<String, Double> measureDisk(int folder) {
        return worker.callPatiently(Wire.MEASURE_DISK, folder, Wire.DiskSpeeds.class)
                .bytesPerSecond();
    }

    @Override
    public int offerStream() {
        return worker.callPatiently(Wire.OFFER_STREAM, Map.of(), Integer.class);
    }

    @Override
    public double measureStream(Peer peer) {
        return worker.callPatiently(Wire.MEASURE_STREAM, peer, Double.class);
    }

    @Override
    public Stages resetBrokers(String kind) {
        return worker.callForMinutes(Wire.RESET_BROKERS, kind, Stages.class);
    }

    @Override
    public Started startBroker(BrokerStage stage) {
        return worker.callForMinutes(Wire.START_BROKER, stage, Started.class);
    }

    @Override
    public void actOnBroker(BrokerAct act) {
        var unused = worker.callPatiently(Wire.ACT_ON_BROKER, act, Object.class);
    }
}
