/** What a study's runs show beside its published figures, and how they differ from the original. */
package io.brokerbench.study;
