/**
 * A simulated broker whose delays and faults are known exactly: the reference weight against which
 * the framework is checked. To the framework it is a driver like any other.
 */
package io.brokerbench.sim;
