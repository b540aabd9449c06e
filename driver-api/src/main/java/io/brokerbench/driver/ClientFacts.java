package io.brokerbench.driver;

/**
 * How a client sends, in words that a comparison shows side by side. Equal behaviour needs equal words,
 * whatever the broker, so use the constants and methods here where they fit.
 */
public record ClientFacts(String batching, String compression, String connections) {
    public static final String UNKNOWN = "unknown";
    public static final String NONE = "none";
    public static final ClientFacts NOT_STATED = new ClientFacts(UNKNOWN, UNKNOWN, UNKNOWN);

    /** Batches that leave when they are full or have waited so long. */
    public static String batches(long maxBytes, long maxDelayMillis) {
        return "up to " + maxBytes + " bytes or " + maxDelayMillis + " ms";
    }

    /** So many of a worker's producers, and so many of its consumers, share one connection to a node. */
    public static String sharedBy(int producers, int consumers) {
        return "one for " + each(producers, "producer") + ", one for " + each(consumers, "consumer");
    }

    private static String each(int count, String noun) {
        if (count == Integer.MAX_VALUE) {
            return "all " + noun + "s";
        }
        return count == 1 ? "each " + noun : "every " + count + " " + noun + "s";
    }
}
