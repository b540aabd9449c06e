package io.brokerbench.plugin;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Where this user's Brokerbench keeps what outlives a command. */
public final class StateFolder {
    private StateFolder() {}

    public static Path ofThisUser() {
        Map<String, String> environment = System.getenv();
        return Optional.ofNullable(environment.get("XDG_STATE_HOME"))
                .filter(text -> text.startsWith("/"))
                .map(Path::of)
                .orElseGet(() ->
                        Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".local/state"))
                .resolve("brokerbench");
    }
}
