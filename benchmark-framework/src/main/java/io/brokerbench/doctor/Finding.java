package io.brokerbench.doctor;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * The outcome of one check.
 *
 * @param subject a machine's address, or the name of a driver file
 * @param fix null if all is well
 */
public record Finding(Status status, String subject, String check, String text, String fix) {
    /** How bad it is. */
    public enum Status {
        OK,
        /** The figures will be worse or noisier than they need be. */
        WARNING,
        /** A run will fail. */
        PROBLEM;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Finding ok(String subject, String check, String text) {
        return new Finding(Status.OK, subject, check, text, null);
    }

    public static Finding warning(String subject, String check, String text, String fix) {
        return new Finding(Status.WARNING, subject, check, text, fix);
    }

    public static Finding problem(String subject, String check, String text, String fix) {
        return new Finding(Status.PROBLEM, subject, check, text, fix);
    }
}
