package io.brokerbench.cli;

import io.brokerbench.result.ResultReader;
import io.brokerbench.result.Stored;
import io.brokerbench.workload.BadInputException;
import java.nio.file.Path;
import java.util.OptionalInt;
import picocli.CommandLine.Option;

/** The option that supplies what older results of OMB lack. */
final class MessageSizeOption {
    @Option(
            names = "--message-size",
            paramLabel = "BYTES",
            description = "The message size of OMB results that do not record theirs.")
    private Integer bytes;

    Stored read(Path file) {
        if (bytes != null && bytes < 1) {
            throw new BadInputException("--message-size must be 1 or more, not " + bytes);
        }
        return ResultReader.readAny(file, bytes == null ? OptionalInt.empty() : OptionalInt.of(bytes));
    }
}
