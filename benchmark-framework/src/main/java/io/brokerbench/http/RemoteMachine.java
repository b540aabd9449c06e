package io.brokerbench.http;

import io.brokerbench.protocol.Machine;
import java.util.Map;

/** The machine of a worker behind HTTP. */
record RemoteMachine(RemoteWorker worker) implements Machine {
    /** Short enough that a lost reply leaves time to ask again. */
    private static final int DESCRIBE_READ_MILLIS = 10_000;

    /** For calls that do some seconds of work. */
    private static final int PATIENT_READ_MILLIS = 30_000;

    private static final int LONG_READ_MILLIS = 420_000;

    @Override
    public Description describe() {
        return worker.call(Wire.DESCRIBE, null, Description.class, DESCRIBE_READ_MILLIS);
    }

    @Override
    public Snapshot read(Query query) {
        return worker.call(Wire.READ, query, Snapshot.class, PATIENT_READ_MILLIS);
    }

    @Override
    public byte[] profile(ProfileStep step) {
        return worker.call(Wire.PROFILE, step, byte[].class, PATIENT_READ_MILLIS);
    }

    @Override
    public Health examine() {
        return worker.call(Wire.EXAMINE, null, Health.class, PATIENT_READ_MILLIS);
    }

    @Override
    public Map<String, Double> measureDisk(int folder) {
        return worker.call(Wire.MEASURE_DISK, folder, Wire.DiskSpeeds.class, PATIENT_READ_MILLIS)
                .bytesPerSecond();
    }

    @Override
    public int offerStream() {
        return worker.call(Wire.OFFER_STREAM, Map.of(), Integer.class, PATIENT_READ_MILLIS);
    }

    @Override
    public double measureStream(Peer peer) {
        return worker.call(Wire.MEASURE_STREAM, peer, Double.class, PATIENT_READ_MILLIS);
    }

    @Override
    public Stages resetBrokers(String kind) {
        return worker.call(Wire.RESET_BROKERS, kind, Stages.class, LONG_READ_MILLIS);
    }

    @Override
    public Started startBroker(BrokerStage stage) {
        return worker.call(Wire.START_BROKER, stage, Started.class, LONG_READ_MILLIS);
    }

    @Override
    public void actOnBroker(BrokerAct act) {
        var unused = worker.call(Wire.ACT_ON_BROKER, act, Object.class, PATIENT_READ_MILLIS);
    }
}
