/** Checks machines for what would spoil a run, and measures their disks and networks. */
package io.brokerbench.doctor;
