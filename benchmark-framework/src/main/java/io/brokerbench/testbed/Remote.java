package io.brokerbench.testbed;

import java.util.List;

/** The script {@code job} on the machine that runs a testbed's benchmarks. */
record Remote(Site.Login login, Tools tools) {
    /** Whether ssh failed or was killed, so that the script's own exit code is not known. */
    static boolean brokeOff(Tools.Ending ending) {
        return ending.code() > 128;
    }

    ProcessBuilder command(String... arguments) {
        List<String> words = login.command();
        words.addAll(List.of(
                "-o",
                "BatchMode=yes",
                "-o",
                "ConnectTimeout=15",
                "-o",
                "ServerAliveInterval=10",
                "-o",
                "ServerAliveCountMax=3",
                "-T",
                "--",
                login.host(),
                "/opt/brokerbench/bin/job",
                ShellWords.join(List.of(arguments))));
        return new ProcessBuilder(words);
    }

    String ask(String... arguments) {
        return ask(command(arguments));
    }

    String ask(ProcessBuilder command) {
        return tools.ask(command, "the testbed's machine " + login.host());
    }
}
