/** CometD: a topic is a broadcast channel, and each client is a Bayeux session. */
package io.brokerbench.cometd;
