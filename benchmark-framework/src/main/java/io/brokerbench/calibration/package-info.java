/**
 * Weighs the instrument against the simulated broker in real time: cases whose true values follow
 * from arithmetic, and this machine's ceiling and noise floor.
 */
package io.brokerbench.calibration;
