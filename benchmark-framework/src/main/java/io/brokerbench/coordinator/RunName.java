package io.brokerbench.coordinator;

import io.brokerbench.driver.Leftover;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the ids of {@link RunRequest#newRunId}, and the names that runs make of them. */
public final class RunName {
    private static final int RANDOM_DIGITS = 6;
    private static final String ID = "[0-9a-z]{12,13}";

    /** What follows a subscription's or a client's name is free: it can be the name of somebody's topic. */
    private static final Pattern NAME = Pattern.compile(Leftover.MARK + "(" + ID + ")(?:"
            + "|-mirrors"
            + "|-\\d+(?:-\\d+)?"
            + "|(?:-\\d+[\\W_]" + Leftover.MARK + "\\1)?-(?:\\d+-sub|client|consumer|worker)-\\d+(?:[\\W_].*)?)");

    private RunName() {}

    /** The id of the run that would make this very name. */
    public static Optional<String> idIn(String name) {
        Matcher match = NAME.matcher(name);
        return match.matches() ? Optional.of(match.group(1)).filter(RunName::isId) : Optional.empty();
    }

    public static boolean isId(String text) {
        if (!text.matches(ID)) {
            return false;
        }
        long random = Long.parseLong(text.substring(text.length() - RANDOM_DIGITS), 36);
        return random >= 1L << 26 && random < 1L << 31;
    }

    /** By the clock of the run's coordinator. */
    public static Instant start(String id) {
        return Instant.ofEpochSecond(Long.parseLong(id.substring(0, id.length() - RANDOM_DIGITS), 36));
    }
}
