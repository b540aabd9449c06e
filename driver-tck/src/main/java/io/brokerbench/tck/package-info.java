/**
 * The conformance kit. A driver's test extends {@link io.brokerbench.tck.DriverConformance}, which
 * holds the driver to the Javadoc of {@code driver-api} against its real broker.
 */
package io.brokerbench.tck;
