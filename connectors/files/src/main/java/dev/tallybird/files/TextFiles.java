package dev.tallybird.files;

import dev.tallybird.function.EventTime;
import dev.tallybird.function.Fn;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Source;
import dev.tallybird.time.Batcher;
import java.nio.file.Path;

/**
 * Local UTF-8 text files, a record to a line.
 *
 * <p>A <em>location</em> is a file, a directory or a glob. Directories are read recursively in name order, without the
 * names that start with {@code .} or {@code _}. The batch layer reads the files as they stand, and the online layer
 * follows them as they grow.
 */
public final class TextFiles {
    private TextFiles() {}

    /** Every line, blank ones too, without its line end. The events have no time. */
    public static Source<String> lines(String location) {
        return new FileSource<>(Location.of(location), new LineFormat());
    }

    /** An event for each line that is not blank. */
    public static <T> Source<T> parsed(String location, Fn<String, T> parser, EventTime<? super T> time) {
        return new FileSource<>(Location.of(location), new ParsedLineFormat<>(parser, time));
    }

    /**
     * Writes a line for each record, exactly once. Each batch run adds a {@code run-NNNNNN} directory, and the online
     * layer appends to {@code live.txt}.
     *
     * @param batcher the steps in which batch runs advance
     * @param format gives a record's line, which must hold no line break
     */
    public static <T> Sink<T> sink(Path directory, Batcher batcher, Fn<? super T, String> format) {
        return new TextSink<>(directory.toAbsolutePath().normalize().toString(), batcher, format);
    }
}
