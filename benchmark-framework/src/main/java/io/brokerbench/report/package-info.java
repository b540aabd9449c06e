/**
 * Results as people read them: in the terminal and as a page. Everything here returns text and
 * prints nothing, and users' text stays text in all of it.
 */
package io.brokerbench.report;
