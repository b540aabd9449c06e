package io.brokerbench.driver;

/** Facts about a client that decide how the framework drives it. */
public record Traits(boolean sendMayBlock, boolean keepsPayload, boolean compresses, boolean simulated) {
    /** Traits that are safe for any client: {@code send} may block, and it keeps the payload. */
    public static Traits cautious() {
        return new Traits(true, true, false, false);
    }

    /** Whether {@code send} can wait. If so each producer gets a thread of its own, up to a cap. */
    public Traits withSendMayBlock(boolean value) {
        return new Traits(value, keepsPayload, compresses, simulated);
    }

    /** Whether the client reads the payload after {@code send} returns. See {@link Message#payload}. */
    public Traits withKeepsPayload(boolean value) {
        return new Traits(sendMayBlock, value, compresses, simulated);
    }

    /** Whether payloads are compressed, so that a repeated payload would flatter the broker. */
    public Traits withCompresses(boolean value) {
        return new Traits(sendMayBlock, keepsPayload, value, simulated);
    }

    /** Whether no real broker stands behind the driver. Results are labelled with it. */
    public Traits withSimulated(boolean value) {
        return new Traits(sendMayBlock, keepsPayload, compresses, value);
    }
}
