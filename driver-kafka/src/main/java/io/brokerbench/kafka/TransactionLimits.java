package io.brokerbench.kafka;

import java.time.Duration;

/**
 * When a transaction is committed: at whichever limit it reaches first.
 *
 * @param maxWait counted from its first message
 */
record TransactionLimits(int messages, Duration maxWait) {}
