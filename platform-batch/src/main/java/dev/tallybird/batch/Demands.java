package dev.tallybird.batch;

import static java.util.Objects.requireNonNull;

import dev.tallybird.store.Store;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What one attempt needs for each output, given what the outputs need of each other. A store whose totals others read is fed as far
 * as the furthest of them reaches, and serves them from its last version only if that holds nothing which they have yet to see.
 */
final class Demands {
    final List<Table> tables = new ArrayList<>();

    private final List<OutputUpdate> updates;
    private final Map<Store<?, ?>, OutputUpdate> updateOfStore = new HashMap<>();
    private final Map<OutputUpdate, Long> reach = new HashMap<>();
    private final Map<OutputUpdate, Background> backgrounds = new HashMap<>();

    /** With {@code expectsLateEvents}, timelines are read from the outputs' starts, and not just from their newest events. */
    Demands(List<OutputUpdate> updates, BatchOptions options, PipeFactory pipes, boolean expectsLateEvents)
            throws IOException {
        this.updates = updates;
        updates.forEach(update -> update.plan.sum().ifPresent(sum -> updateOfStore.put(sum.store(), update)));
        for (OutputUpdate update : updates) {
            reach.merge(update, update.limit, Math::max);
            storesBehind(update).forEach(store -> reach.merge(store, update.limit, Math::max));
        }
        for (BatchOptions.TableJoin join : options.tables) {
            DateRange events = updates.stream()
                    .filter(update -> update.plan.joins().contains(join.step()))
                    .map(update -> new DateRange(expectsLateEvents ? update.start : update.seenTo(), reachOf(update)))
                    .reduce(DateRange::span)
                    .orElseThrow();
            tables.add(Table.covering(join, events, pipes));
        }
        for (OutputUpdate update : updates) {
            backgrounds.put(
                    update,
                    new Background(
                            update.recorded(),
                            storesBehind(update)
                                    .filter(store -> !store.equals(update))
                                    .flatMap(store -> store.inputs().stream()),
                            tablesOf(update).toList()));
        }
    }

    /** How far an output must be fed, for itself and for those that read its totals. */
    long reachOf(OutputUpdate update) {
        return requireNonNull(reach.get(update));
    }

    Background backgroundOf(OutputUpdate update) {
        return requireNonNull(backgrounds.get(update));
    }

    /** Leaves out the inputs that earlier runs found to have no update in the times that are needed. */
    List<SourceInput> inputsToRead(Table table) {
        List<Background> readers = updates.stream()
                .filter(update -> update.plan.joins().contains(table.join().step()))
                .map(this::backgroundOf)
                .toList();
        return table.inputs().stream()
                .filter(input -> !readers.stream()
                        .allMatch(reader -> reader.rulesOut(input, table.basis().times())))
                .toList();
    }

    /** The times at which a store's changes must be cut, for those that read them to tell the new from the old. */
    List<Long> cutsFor(OutputUpdate store) {
        return updates.stream()
                .filter(update -> storesBehind(update).anyMatch(store::equals))
                .map(OutputUpdate::seenTo)
                .distinct()
                .toList();
    }

    /** Turns to rebuilds for what shows without reading anything, and returns whether it found more. */
    boolean rebuildForChanges() {
        boolean found = false;
        for (OutputUpdate update : updates) {
            found |= rebuild(update, backgroundOf(update).change().filter(reason -> update.keepsEvents()));
            found |= rebuild(
                    update,
                    storesBehind(update)
                            .filter(OutputUpdate::startMovedBack)
                            .findFirst()
                            .map(store -> "the start of " + store.plan.output().label() + " moved back"));
        }
        for (OutputUpdate update : updates) {
            for (OutputUpdate store :
                    storesBehind(update).filter(store -> update.rebuilds()).toList()) {
                found |= rebuild(store, Optional.of(update.plan.output().label() + " needs its totals from the start"));
            }
        }
        return found;
    }

    /** Turns to rebuilds for events that came out of order, and returns whether there were any. */
    boolean rebuildForDisorder(Findings findings) {
        var reasons = new LinkedHashMap<OutputUpdate, Optional<String>>();
        for (OutputUpdate update : updates) {
            long oldest = findings.oldestFedTo(update);
            reasons.put(
                    update,
                    update.disorder(findings.talliesOf(update))
                            .or(() -> backgroundOf(update)
                                    .lateInput(update.seenTo(), findings::spanOf)
                                    .filter(reason -> update.keepsEvents()))
                            .or(() -> storesBehind(update)
                                    .filter(store -> store.keepsEvents() && oldest < store.seenTo())
                                    .findFirst()
                                    .map(store -> "it needs the totals of "
                                            + store.plan.output().label() + " as they stood at "
                                            + Instant.ofEpochMilli(oldest))));
        }
        boolean found = false;
        for (var reason : reasons.entrySet()) {
            found |= rebuild(reason.getKey(), reason.getValue());
        }
        return found;
    }

    /** Whether an event was older than the part of a timeline that was read for it. */
    boolean metLateEvents(Findings findings) {
        return updates.stream()
                .anyMatch(update ->
                        tablesOf(update).anyMatch(table -> findings.oldestFedTo(update) < table.answersFrom()));
    }

    private Stream<Table> tablesOf(OutputUpdate update) {
        return tables.stream()
                .filter(table -> update.plan.joins().contains(table.join().step()));
    }

    private Stream<OutputUpdate> storesBehind(OutputUpdate update) {
        return update.plan.junctions().stream().map(junction -> requireNonNull(updateOfStore.get(junction.store())));
    }

    private static boolean rebuild(OutputUpdate update, Optional<String> reason) {
        boolean turns = reason.isPresent() && !update.rebuilds();
        if (turns) {
            update.rebuild(reason.get());
        }
        return turns;
    }
}
