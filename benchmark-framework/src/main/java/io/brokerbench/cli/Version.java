package io.brokerbench.cli;

import io.brokerbench.worker.ThisMachine;
import picocli.CommandLine;

/** Answers {@code --version}. */
final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
        return new String[] {"Brokerbench " + ThisMachine.version()};
    }
}
