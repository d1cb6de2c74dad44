package dev.tallybird.batch;

import dev.tallybird.TallybirdException;
import dev.tallybird.target.Progress;
import dev.tallybird.target.Progress.InputRecord;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The inputs that an output's events were joined with or summed after: a service's updates, and the events of the stores whose
 * totals it reads. The output records them too, to notice when its old results no longer hold.
 */
final class Background {
    private static final String MARK = "background: ";

    private final List<SourceInput> inputs;
    private final List<Table> tables;
    private final InputChanges changes;

    Background(List<InputRecord> recorded, Stream<SourceInput> ofStores, List<Table> tables) throws IOException {
        this.tables = tables;
        this.inputs = Stream.concat(ofStores, tables.stream().flatMap(table -> table.inputs().stream()))
                .distinct()
                .toList();
        this.changes = new InputChanges(
                recorded.stream()
                        .filter(Background::isIn)
                        .map(old -> withSource(old, old.source().substring(MARK.length())))
                        .toList(),
                inputs,
                Stream.concat(
                                inputs.stream().map(input -> input.source),
                                tables.stream().map(table -> table.join().source()))
                        .collect(Collectors.toSet()));
    }

    static boolean isIn(InputRecord recorded) {
        return recorded.source().startsWith(MARK);
    }

    /** The inputs whose times are not known yet. */
    List<SourceInput> unknown() {
        return inputs.stream()
                .filter(input -> changes.recordOf(input).isEmpty())
                .toList();
    }

    /** Whether a recorded input has just been renamed, deleted or put back. */
    boolean anyMoved() {
        return changes.anyMoved();
    }

    /** Whether an input is known to have no event in {@code times}. */
    boolean rulesOut(SourceInput input, DateRange times) {
        return changes.recordOf(input)
                .filter(known -> known.span().intersect(times).isEmpty())
                .isPresent();
    }

    /** Why old results are in doubt, as far as that shows without reading anything. */
    Optional<String> change() {
        var changed = new ArrayList<>(changes.changed());
        for (Table table : tables) {
            if (table.isTimeless()) {
                table.inputs().stream()
                        .filter(input -> changes.recordOf(input).isEmpty())
                        .forEach(input -> changed.add(input.input.name()));
                goneFrom(table).forEach(gone -> changed.add(gone.input().name()));
            }
        }
        return changed.stream().findFirst().map(name -> name + " changed");
    }

    /** Why old results are in doubt, if a new input has an event before {@code time}. */
    Optional<String> lateInput(long time, Function<SourceInput, DateRange> spans) {
        return unknown().stream()
                .filter(input ->
                        !spans.apply(input).isEmpty() && spans.apply(input).start() < time)
                .findFirst()
                .map(input -> input.input.name() + " has events that belong before some that are already counted");
    }

    /** Fails if a join would miss updates that it has seen before. */
    void requireUpdates(String place) {
        for (Table table : tables) {
            Optional<InputRecord> missing = goneFrom(table)
                    .filter(gone -> !table.isTimeless()
                            && !gone.span().intersect(table.basis().times()).isEmpty())
                    .findFirst();
            if (missing.isPresent()) {
                throw new TallybirdException(place + " cannot advance: "
                        + table.join().step().label() + " needs the updates in "
                        + missing.get().input().name() + ", which is gone. Put it back, or start on an empty store");
            }
        }
    }

    List<InputRecord> records(Function<SourceInput, DateRange> spans) throws IOException {
        var records = new ArrayList<InputRecord>();
        for (SourceInput input : inputs) {
            Optional<InputRecord> known = changes.recordOf(input);
            records.add(new InputRecord(
                    MARK + input.source,
                    input.input,
                    known.isPresent() ? known.get().fingerprint() : input.fingerprint(),
                    known.isPresent() ? known.get().span() : spans.apply(input),
                    Progress.Waiting.NONE,
                    true));
        }
        Set<String> timeless = tables.stream()
                .filter(Table::isTimeless)
                .map(table -> table.join().source())
                .collect(Collectors.toSet());
        changes.gone().stream()
                .filter(gone -> !timeless.contains(gone.source()))
                .forEach(gone -> records.add(new InputRecord(
                        MARK + gone.source(), gone.input(), gone.fingerprint(), gone.span(), gone.waiting(), false)));
        return records;
    }

    private Stream<InputRecord> goneFrom(Table table) {
        return changes.gone().stream()
                .filter(gone -> gone.source().equals(table.join().source()));
    }

    private static InputRecord withSource(InputRecord old, String source) {
        return new InputRecord(source, old.input(), old.fingerprint(), old.span(), old.waiting(), old.present());
    }
}
