/**
 * The stored format. A result is what was recorded plus figures that are a pure function of it, so
 * anyone can recompute them.
 */
package io.brokerbench.result;
