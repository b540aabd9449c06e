/** Redis Streams: a topic is a stream, and a subscription is a consumer group. */
package io.brokerbench.redis;
