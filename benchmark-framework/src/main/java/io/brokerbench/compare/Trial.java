package io.brokerbench.compare;

import io.brokerbench.result.Result;
import io.brokerbench.result.Stored;
import io.brokerbench.workload.Price;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A result with where it came from.
 *
 * @param file empty for one that was not read from a file
 * @param folder the folder that the user named in its place, which makes a set of its own
 */
public record Trial(Stored result, Optional<Path> file, Optional<Path> folder, Optional<Price> price) {
    /** With the price that it was run with, if any. */
    public static Trial of(Stored result) {
        return new Trial(
                result,
                Optional.empty(),
                Optional.empty(),
                result instanceof Result ours ? Optional.ofNullable(ours.run().price()) : Optional.empty());
    }

    /** Empty for a result of OMB. */
    public Optional<Result> ours() {
        return result instanceof Result ours ? Optional.of(ours) : Optional.empty();
    }

    String series() {
        return ours().map(ours -> ours.run().series()).orElse("");
    }
}
