package dev.tallybird.storm.internal.protocol;

import dev.tallybird.source.Position;
import dev.tallybird.target.SourcePartition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a flow's outputs said about it when its {@link Board} was read. */
public final class Survey {
    /** By partition, the distinct positions of the shards. */
    final Map<String, NavigableMap<Long, Position>> positions = new HashMap<>();

    final Map<SourcePartition, Position> notes;
    private final String source;
    private final @Nullable String run;
    private final Map<String, List<Halt>> skips = new HashMap<>();
    private final Map<String, Halt> halts = new HashMap<>();

    Survey(
            String source,
            @Nullable String run,
            Map<SourcePartition, NavigableMap<Long, Position>> stored,
            Map<SourcePartition, Position> notes) {
        this.source = source;
        this.run = run;
        this.notes = notes;
        stored.forEach((partition, distinct) -> {
            if (partition.source().equals(source)) {
                positions.put(partition.partition(), distinct);
            }
        });
        for (Halt skip : read(Notes.SKIP)) {
            skips.computeIfAbsent(skip.partition().partition(), unknown -> new ArrayList<>())
                    .add(skip);
        }
        for (Halt halt : read(Notes.HALT)) {
            if (holds(halt)) {
                halts.put(halt.partition().partition(), halt);
            }
        }
    }

    static Position noteOf(Halt halt, String run) {
        return Notes.note(
                halt.offset(), run, Long.toString(halt.end()), halt.reason(), Boolean.toString(halt.skippable()));
    }

    /** The halts before which all is committed. Only of those is it known that no earlier chunk has a bad record too. */
    public List<Halt> reachedHalts() {
        return halts.values().stream()
                .filter(halt -> least(halt.partition().partition()) >= halt.offset())
                .sorted(Comparator.comparing(halt -> halt.partition().partition()))
                .toList();
    }

    /** The number of the run's latest such order, or 0. */
    public long ticketOf(Order order) {
        Position note = ofThisRun(Notes.ORDER.key(source, order.name()));
        return note == null ? 0 : note.offset();
    }

    /** Whether every feeder has carried out the order with this ticket, or a later one. */
    public boolean isAnswered(Order order, long ticket) {
        Position first = ofThisRun(answerKey(order, 0));
        return first != null
                && IntStream.range(0, Integer.parseInt(Notes.fieldsOf(first).get(1)))
                        .allMatch(feeder -> answerOf(order, feeder) >= ticket);
    }

    long answerOf(Order order, int feeder) {
        Position note = ofThisRun(answerKey(order, feeder));
        return note == null ? 0 : note.offset();
    }

    SourcePartition answerKey(Order order, int feeder) {
        return Notes.ANSWER.key(source, order.name(), Integer.toString(feeder));
    }

    @Nullable
    Halt haltOf(String partition) {
        return halts.get(partition);
    }

    List<Halt> skipsOf(String partition) {
        return skips.getOrDefault(partition, List.of());
    }

    /** A halt may come from a straggler, whose record has been skipped since or whose chunk every shard is past. */
    boolean holds(Halt halt) {
        String partition = halt.partition().partition();
        return least(partition) < halt.end()
                && !(halt.skippable()
                        && skipsOf(partition).stream()
                                .anyMatch(skip -> skip.reason().equals(halt.reason())
                                        && skip.overlaps(halt.offset(), halt.end())));
    }

    long least(String partition) {
        NavigableMap<Long, Position> distinct = positions.get(partition);
        return distinct == null ? 0 : distinct.firstKey();
    }

    /** A skip is for good. A halt binds only its own run, since the next may have other code or a corrected record. */
    private List<Halt> read(Notes kind) {
        var found = new ArrayList<Halt>();
        notes.forEach((key, note) -> {
            if (key.source().equals(kind.source()) && (kind == Notes.SKIP || ofThisRun(key) != null)) {
                List<String> subject = Notes.split(key.partition());
                List<String> fields = Notes.fieldsOf(note);
                if (subject.get(0).equals(source)) {
                    found.add(new Halt(
                            new SourcePartition(source, subject.get(1)),
                            note.offset(),
                            Long.parseLong(fields.get(1)),
                            fields.get(2),
                            Boolean.parseBoolean(fields.get(3))));
                }
            }
        });
        return found;
    }

    private @Nullable Position ofThisRun(SourcePartition key) {
        Position note = notes.get(key);
        return note != null && (run == null || Notes.fieldsOf(note).get(0).equals(run)) ? note : null;
    }
}
