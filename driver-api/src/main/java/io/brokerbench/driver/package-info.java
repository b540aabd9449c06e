/**
 * What a driver implements, starting at {@link io.brokerbench.driver.Driver}. Drivers move bytes and
 * know nothing of timing: the framework schedules, stamps, measures and counts.
 */
package io.brokerbench.driver;
