package dev.tallybird.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.TallybirdException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;

/** Results go to standard output, buffered and from one thread. All else goes to standard error. Both are UTF-8. */
final class Terminal {
    private static final int BUFFERED_CHARACTERS = 1 << 16;

    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    private final StringBuilder pending = new StringBuilder();

    private Terminal() {}

    /** From here on, whatever a job or an engine prints goes to standard error, and cannot mix with results. */
    static Terminal takeOver() {
        var terminal = new Terminal();
        System.setOut(terminal.err);
        System.setErr(terminal.err);
        return terminal;
    }

    void print(String text) {
        pending.append(text);
    }

    void printRow(List<String> fields) {
        TabSeparated.append(fields, pending);
        pending.append('\n');
        if (pending.length() >= BUFFERED_CHARACTERS) {
            flush();
        }
    }

    void flush() {
        try {
            out.write(pending.toString().getBytes(UTF_8));
            pending.setLength(0);
        } catch (IOException e) {
            // Java tells a closed pipe from a full disk only by the message.
            throw "Broken pipe".equals(e.getMessage())
                    ? new ReaderLeft()
                    : new TallybirdException("cannot write to standard output: " + e.getMessage(), e);
        }
    }

    void report(String line) {
        err.println(line);
    }

    void complain(String message) {
        report("tallybird: " + message);
    }

    /** The reader of standard output has seen enough, as {@code head} does. */
    static final class ReaderLeft extends RuntimeException {}
}
