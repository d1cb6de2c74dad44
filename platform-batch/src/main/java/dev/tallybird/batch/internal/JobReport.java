package dev.tallybird.batch.internal;

import dev.tallybird.time.DateRange;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the successful task attempts found and wrote. */
public record JobReport(List<Entry> entries) implements Serializable {
    /** The events of each input, counted around each of its windows. */
    public Map<Window, EventTally> tallies() {
        return all(Read.class).collect(Collectors.toMap(Read::window, Read::tally, EventTally::plus));
    }

    public Written writtenTo(int output) {
        List<Part> parts = all(Part.class)
                .filter(part -> part.output() == output)
                .sorted(Comparator.comparingInt(Part::round).thenComparingInt(Part::index))
                .toList();
        return new Written(
                parts.stream().map(Part::name).toList(),
                parts.stream().mapToLong(Part::rows).sum(),
                all(Shuffled.class)
                        .filter(sent -> sent.destination() == output)
                        .mapToLong(Shuffled::cells)
                        .sum());
    }

    public SortedMap<String, Long> counters() {
        return all(Counted.class).collect(Collectors.toMap(Counted::name, Counted::total, Long::sum, TreeMap::new));
    }

    /** How many MapReduce jobs ran. */
    public int jobs() {
        return (int) all(Ran.class).count();
    }

    List<Staged> stagedFor(int round) {
        return all(Staged.class).filter(staged -> staged.round() == round).toList();
    }

    private <E extends Entry> Stream<E> all(Class<E> kind) {
        return entries.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** Some times of an input, which is given by its number. */
    public record Window(int input, DateRange times) implements Serializable {}

    /** An output's parts in order, the rows in them, and the cells that were shuffled to make them. */
    public record Written(List<String> parts, long rows, long shuffled) {}

    /** One fact. */
    public sealed interface Entry extends Serializable {}

    record Read(Window window, EventTally tally) implements Entry {}

    record Shuffled(int destination, long cells) implements Entry {}

    record Part(int output, int round, int index, String name, long rows) implements Entry {}

    record Counted(String name, long total) implements Entry {}

    /** A file of blocks for the shuffle of a later job. */
    record Staged(int round, String name, long bytes) implements Entry {}

    record Ran() implements Entry {}
}
