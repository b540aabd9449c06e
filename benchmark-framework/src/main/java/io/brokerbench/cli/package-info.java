/**
 * The commands behind the scripts in {@code bin/}. This is the only package that prints, reads the
 * arguments or exits.
 */
package io.brokerbench.cli;
