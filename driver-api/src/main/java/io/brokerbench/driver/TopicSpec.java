package io.brokerbench.driver;

import java.util.List;

/**
 * A topic to create. Names hold only lower-case letters, digits and hyphens.
 *
 * @param subscriptions the subscriptions that will read it; each receives every message
 */
public record TopicSpec(String name, int partitions, List<String> subscriptions) {
    public TopicSpec {
        subscriptions = List.copyOf(subscriptions);
    }
}
