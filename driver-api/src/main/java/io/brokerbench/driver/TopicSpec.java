package io.brokerbench.driver;

import java.util.List;

/**
 * A topic of a run. The names of those to create, and of all subscriptions, hold only lower-case letters,
 * digits and hyphens.
 *
 * @param subscriptions the subscriptions that will read it; each receives every message
 * @param existing whether it was there before the run, under a name that the user gave. Neither it, nor its
 *     settings, nor its other subscriptions may be changed or removed.
 */
public record TopicSpec(String name, int partitions, List<String> subscriptions, boolean existing) {
    public TopicSpec {
        subscriptions = List.copyOf(subscriptions);
    }
}
