/**
 * Reads workload, driver and workers files into immutable records, and reports what is wrong with
 * them by file and line.
 */
package io.brokerbench.workload;
