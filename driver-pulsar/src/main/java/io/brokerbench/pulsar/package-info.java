/**
 * The driver for Apache Pulsar, on its Java client and admin client. It starts at {@link
 * io.brokerbench.pulsar.PulsarDriver}.
 */
package io.brokerbench.pulsar;
