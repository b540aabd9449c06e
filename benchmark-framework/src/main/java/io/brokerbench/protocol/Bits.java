package io.brokerbench.protocol;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Base64;
import java.util.BitSet;
import java.util.Objects;

/** An immutable bit set, as Base64. */
public record Bits(@JsonValue String base64) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Bits {
        Objects.requireNonNull(base64);
    }

    public static Bits of(BitSet bits) {
        return new Bits(Base64.getEncoder().encodeToString(bits.toByteArray()));
    }

    public BitSet toBitSet() {
        return BitSet.valueOf(Base64.getDecoder().decode(base64));
    }
}
