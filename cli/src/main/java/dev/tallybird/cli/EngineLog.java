package dev.tallybird.cli;

import dev.tallybird.TallybirdException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.Formatter;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * The file that takes the engines' logs in place of the terminal. It holds warnings and worse, or what the system property
 * {@code tallybird.log.level} asks for.
 */
public final class EngineLog {
    private static final long BYTES_PER_FILE = 16 << 20;
    private static final int FILES = 2;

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
        try {
            Files.createDirectories(directory);
            String pattern = directory.resolve(name).toAbsolutePath().toString().replace("%", "%%") + ".%g.log";
            var handler = new FileHandler(pattern, BYTES_PER_FILE, FILES, true);
            handler.setEncoding("UTF-8");
            handler.setFormatter(new Lines());
            Logger root = Logger.getLogger("");
            root.setLevel(Level.parse(System.getProperty("tallybird.log.level", "WARNING")));
            root.addHandler(handler);
        } catch (IOException e) {
            throw new TallybirdException("cannot keep logs in " + directory + ": " + e, e);
        }
        return new EngineLog(file(directory, name));
    }

    static Path file(Path directory, String name) {
        return directory.resolve(name + ".0.log");
    }

    /** Logs a failure with its stack trace, and returns a message for the terminal that names the log. */
    public String record(Throwable failure) {
        Logger.getLogger(EngineLog.class.getName()).log(Level.SEVERE, "The run failed", failure);
        return Failures.describe(failure) + " (log: " + file + ")";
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
