package io.brokerbench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** Results go to {@code out}; progress, warnings and errors to {@code err}. Always UTF-8. */
record Console(PrintWriter out, PrintWriter err) {
    static Console standard() {
        return new Console(writer(FileDescriptor.out), writer(FileDescriptor.err));
    }

    void result(String text) {
        out.print(text);
        out.flush();
    }

    /** Prints lines that may hold text from a file or a broker, which must not steer the terminal. */
    void note(String text) {
        err.println(text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?"));
    }

    private static PrintWriter writer(FileDescriptor descriptor) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(descriptor), UTF_8), true);
    }
}
