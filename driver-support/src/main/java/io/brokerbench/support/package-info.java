/** What several bundled drivers have in common. It is no API, and may change with any release. */
package io.brokerbench.support;
