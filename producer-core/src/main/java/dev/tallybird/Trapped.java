package dev.tallybird;

import java.io.Serializable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A record that a job set aside instead of stopping.
 *
 * @param place where the event behind it is, such as {@code data.csv:17}
 * @param node the node that failed, or {@code source} if the record could not be read
 * @param record the raw text that could not be read, or else the {@code toString} of the value that the node was given
 */
public record Trapped(String place, String node, String cause, String record) implements Serializable {
    /** The fields on one line, separated by tabs. A tab, line break or backslash inside one is escaped as in Java. */
    public String toLine() {
        return Stream.of(place, node, cause, record)
                .map(field -> field.replace("\\", "\\\\")
                        .replace("\t", "\\t")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r"))
                .collect(Collectors.joining("\t"));
    }
}
