package dev.tallybird.files;

import dev.tallybird.RecordException;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Source;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads sources the ways that the engines do. */
final class Reading {
    private Reading() {}

    static <T> List<T> archived(Source<T> source) throws IOException {
        return archived(source, Long.MAX_VALUE);
    }

    static <T> List<T> archived(Source<T> source, long splitSize) throws IOException {
        Archive<T> archive = source.archive().orElseThrow();
        var values = new ArrayList<T>();
        for (Input input : archive.offer(DateRange.ALL).inputs()) {
            for (Split split : archive.split(input, splitSize)) {
                collect(archive.open(split), values);
            }
        }
        return values;
    }

    static <T> void collect(Events<T> events, List<T> values) throws IOException {
        try (events) {
            try {
                while (events.advance()) {
                    values.add(events.value());
                }
            } catch (RuntimeException e) {
                throw new RecordException(events.place() + ": " + e.getMessage(), e);
            }
        }
    }

    static Source<List<String>> csv(Path location, String... columns) {
        int count = columns.length;
        return CsvFiles.parsed(
                location.toString(),
                CsvRowParser.of(
                        List.of(columns),
                        row -> IntStream.range(0, count).mapToObj(row::get).toList()),
                row -> 0);
    }

    static void append(Path file, String text) throws IOException {
        Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }
}
