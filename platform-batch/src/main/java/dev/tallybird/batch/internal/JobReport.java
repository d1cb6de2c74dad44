package dev.tallybird.batch.internal;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a job's successful task attempts found and wrote. */
public record JobReport(List<Entry> entries) implements Serializable {
    /** By input number. */
    public Map<Integer, EventTally> talliesOf(int output) {
        return entriesOf(output, Read.class).collect(Collectors.toMap(Read::input, Read::tally, EventTally::plus));
    }

    public Written writtenTo(int output) {
        List<Part> parts = entriesOf(output, Part.class)
                .sorted(Comparator.comparingInt(Part::index))
                .toList();
        return new Written(
                parts.stream().map(Part::name).toList(),
                parts.stream().mapToLong(Part::rows).sum(),
                entriesOf(output, Shuffled.class).mapToLong(Shuffled::cells).sum());
    }

    private <E extends Entry> Stream<E> entriesOf(int output, Class<E> kind) {
        return entries.stream()
                .filter(entry -> entry.output() == output)
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    /** An output's parts in order, the rows in them, and the cells that were shuffled to make them. */
    public record Written(List<String> parts, long rows, long shuffled) {}

    /** One fact about an output. */
    public sealed interface Entry extends Serializable {
        int output();
    }

    record Read(int output, int input, EventTally tally) implements Entry {}

    record Shuffled(int output, long cells) implements Entry {}

    record Part(int output, int index, String name, long rows) implements Entry {}
}
