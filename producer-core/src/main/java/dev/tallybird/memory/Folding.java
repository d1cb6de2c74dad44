package dev.tallybird.memory;

import dev.tallybird.Change;
import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.internal.plan.Grain;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.sum.Addition;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Holds changes back at random and adds later deltas to them, wherever an engine may. */
final class Folding {
    private final SplittableRandom random;
    // A key is its encoded bytes.
    private final Map<Pair<Step, ByteBuffer>, Held> held = new LinkedHashMap<>();

    Folding(long seed) {
        this.random = new SplittableRandom(seed);
    }

    /** Takes a change of the step {@code sum}, and returns what to emit now. */
    @SuppressWarnings("unchecked") // A step's changes are all of its store's types.
    <K, V> Optional<Pair<K, Change<V>>> fold(
            Step sum, Junction junction, Pair<K, Change<V>> next, long time, Supplier<String> place) {
        if (junction.listsRecords()) {
            return Optional.of(next);
        }
        var schema = (StoreSchema<K, V>) junction.store().schema();
        var id = Pair.of(sum, ByteBuffer.wrap(schema.keyCodec().encode(next.key())));
        Held earlier = held.remove(id);
        Pair<K, Change<V>> folded = next;
        if (earlier != null) {
            var first = (Change<V>) earlier.change().value();
            folded = Pair.of(
                    next.key(),
                    new Change<>(
                            first.previous(),
                            Addition.plus(
                                    schema,
                                    next.key(),
                                    first.delta(),
                                    next.value().delta())));
        }
        if (random.nextInt(3) == 0) {
            return Optional.of(folded);
        }
        held.put(id, new Held(sum, folded, time, place, junction.grain()));
        return Optional.empty();
    }

    /**
     * Gives up a change that must be emitted before an event at {@code next}, or at the end if there is none. The oldest goes first, so
     * that sums downstream never fold across an edge.
     */
    Optional<Held> takeDue(OptionalLong next) {
        return held.entrySet().stream()
                .filter(entry -> next.isEmpty() || !entry.getValue().canWaitFor(next.getAsLong()))
                .min(Comparator.comparingLong(entry -> entry.getValue().time()))
                .map(entry -> held.remove(entry.getKey()));
    }

    record Held(Step sum, Pair<?, ?> change, long time, Supplier<String> place, Grain grain) {
        boolean canWaitFor(long next) {
            return grain.tagOf(time) == grain.tagOf(next);
        }
    }
}
