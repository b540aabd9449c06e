package io.brokerbench.support;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** One connection for each client, shared by its producers and consumers and closed with the last of them. */
public final class SharedConnections<C> {
    private final Map<String, C> open = new HashMap<>();
    private final Map<String, Integer> users = new HashMap<>();
    private final Function<String, C> opener;
    private final java.util.function.Consumer<C> closer;

    /** @param opener takes the client's name */
    public SharedConnections(Function<String, C> opener, java.util.function.Consumer<C> closer) {
        this.opener = opener;
        this.closer = closer;
    }

    public synchronized C acquire(String client) {
        C connection = open.computeIfAbsent(client, opener);
        users.merge(client, 1, Integer::sum);
        return connection;
    }

    /** Closing is outside the lock, so that several clients can close at once. */
    public void release(String client) {
        lastUse(client).ifPresent(closer);
    }

    /** Closes those that were never released. */
    public synchronized void close() {
        open.values().forEach(closer);
        open.clear();
        users.clear();
    }

    private synchronized Optional<C> lastUse(String client) {
        boolean last = users.computeIfPresent(client, (name, count) -> count == 1 ? null : count - 1) == null;
        return last ? Optional.ofNullable(open.remove(client)) : Optional.empty();
    }
}
