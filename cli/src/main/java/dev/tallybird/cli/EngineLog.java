package dev.tallybird.cli;

import dev.tallybird.TallybirdException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.logging.ErrorManager;
import java.util.logging.Formatter;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * The file that takes the engines' logs in place of the terminal. It holds warnings and worse, or what the system property
 * {@code tallybird.log.level} asks for.
 */
public final class EngineLog {
    private static final long BYTES_PER_FILE = 16 << 20;

    private final Path file;

    private EngineLog(Path file) {
        this.file = file;
    }

    /** Keeps logs off the terminal, without starting the logging system. Call it before anything logs. */
    public static void silence() {
        // A configuration class that does nothing leaves the root logger with no handler.
        System.setProperty("java.util.logging.config.class", Object.class.getName());
    }

    /** Appends this process's logs to a file in {@code directory}. */
    public static EngineLog open(Path directory, String name) {
        Path file = file(directory, name);
        try {
            Files.createDirectories(directory);
            new FileOutputStream(file.toFile(), true).close();
        } catch (IOException e) {
            throw new TallybirdException("cannot keep logs in " + directory + ": " + e, e);
        }
        Logger root = Logger.getLogger("");
        root.setLevel(Level.parse(System.getProperty("tallybird.log.level", "WARNING")));
        root.addHandler(new Appender(file, directory.resolve(name + ".1.log"), BYTES_PER_FILE));
        return new EngineLog(file);
    }

    static Path file(Path directory, String name) {
        return directory.resolve(name + ".0.log");
    }

    /** Logs a failure with its stack trace, and returns a message for the terminal that names the log. */
    public String record(Throwable failure) {
        Logger.getLogger(EngineLog.class.getName()).log(Level.SEVERE, "The run failed", failure);
        return Failures.describe(failure) + " (log: " + file + ")";
    }

    /** Lets runs share a file. The JDK's handler would give a second run another file, and not say which. */
    static final class Appender extends Handler {
        private final Formatter lines = new Lines();
        private final Path file;
        private final Path older;
        private final long limit;

        Appender(Path file, Path older, long limit) {
            this.file = file;
            this.older = older;
            this.limit = limit;
        }

        @Override
        public synchronized void publish(LogRecord record) {
            try {
                if (file.toFile().length() >= limit) {
                    Files.move(file, older, StandardCopyOption.ATOMIC_MOVE);
                }
                // No channel, since an interrupted thread must be able to log.
                try (var out = new FileOutputStream(file.toFile(), true)) {
                    out.write(lines.format(record).getBytes(StandardCharsets.UTF_8));
                }
            } catch (IOException e) {
                reportError(null, e, ErrorManager.WRITE_FAILURE);
            }
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    }

    private static final class Lines extends Formatter {
        @Override
        public String format(LogRecord record) {
            var text = new StringWriter();
            text.write(record.getInstant() + " " + record.getLevel().getName() + " " + record.getLoggerName() + ": "
                    + formatMessage(record) + "\n");
            if (record.getThrown() != null) {
                record.getThrown().printStackTrace(new PrintWriter(text));
            }
            return text.toString();
        }
    }
}
