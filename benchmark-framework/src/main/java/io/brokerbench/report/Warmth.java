package io.brokerbench.report;

import io.brokerbench.compare.Setup;
import io.brokerbench.result.Result;
import io.brokerbench.usage.Measure;
import io.brokerbench.usage.Source;
import io.brokerbench.usage.Usage;
import java.util.List;

/** Tells when a run measured JVMs that had not warmed up. */
final class Warmth {
    /** Seconds of compilation a second. */
    private static final double COMPILING = 0.5;

    private Warmth() {}

    /** The JVMs whose compilers worked for most of the window. A simulated broker's figures do not depend on that. */
    static List<String> coldJvms(Result result) {
        Usage usage = result.summary().usage();
        return usage == null || result.broker().simulated()
                ? List.of()
                : result.run().sources().stream()
                        .filter(source -> usage.mean(source, Measure.JIT) >= COMPILING)
                        .map(Source::name)
                        .toList();
    }

    static boolean isCold(Setup setup) {
        return setup.trials().stream()
                .flatMap(trial -> trial.ours().stream())
                .anyMatch(result -> result.finished() && !coldJvms(result).isEmpty());
    }
}
