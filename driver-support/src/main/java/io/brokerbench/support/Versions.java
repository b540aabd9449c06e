package io.brokerbench.support;

import io.brokerbench.driver.BrokerFacts;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The versions of libraries. */
public final class Versions {
    private Versions() {}

    /** From the name of the jar that holds a class, since not every manifest tells. */
    public static String of(Class<?> type) {
        Matcher jar = Pattern.compile("-(\\d[^/]*?)(\\.RELEASE|\\.Final)?\\.jar$")
                .matcher(
                        type.getProtectionDomain().getCodeSource().getLocation().getPath());
        return jar.find() ? jar.group(1) : BrokerFacts.UNKNOWN_VERSION;
    }
}
