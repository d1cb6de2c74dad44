package dev.tallybird.internal.fusion;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Change;
import dev.tallybird.Joined;
import dev.tallybird.Pair;
import dev.tallybird.StoreSchema;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codec;
import dev.tallybird.internal.carry.Freight;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works through the records that meet at a junction: adds deltas to their keys' totals, answers joins from them, and pushes the
 * changes and answers through the operators that follow. The engine keeps the totals. Owned by one thread.
 */
public final class JunctionScan<K, V> implements Closeable {
    private final Junction junction;
    private final Codec<V> valueCodec;
    private final Freight freight;
    private final Deltas<K, V> deltas;
    private final FusedChain chain;
    private final List<FusedChain.@Nullable Entrance> entrances = new ArrayList<>();
    private final boolean[] loops;
    private @Nullable RunningTotal<K, V> inHand;

    /**
     * Links the stage after a junction.
     *
     * @param outlets for the stage's steps, but for those that sum into the junction's own store
     * @param gathers as for a {@link FusedChain}
     */
    public JunctionScan(
            Junction junction,
            StoreSchema<K, V> schema,
            List<Step> stage,
            Map<Integer, Outlet> outlets,
            Lookups lookups,
            boolean gathers,
            Freight freight,
            Deltas<K, V> deltas)
            throws IOException {
        this.junction = junction;
        this.valueCodec = schema.semigroup().codec();
        this.freight = freight;
        this.deltas = deltas;
        var withLoop = new HashMap<>(outlets);

        stage.stream().filter(junction.ports()::contains).forEach(sum -> withLoop.put(sum.id(), new LoopOutlet()));
        this.chain = new FusedChain(
                stage, withLoop, lookups, gathers && junction.loops().isEmpty());
        this.loops = new boolean[junction.ports().size()];
        for (Step port : junction.ports()) {
            loops[entrances.size()] = junction.loops().contains(port);
            entrances.add(junction.entries().contains(port) ? chain.after(port.id()) : null);
        }
    }

    /** Takes a delta from a junction that does not list its records. */
    public void takeDelta(RunningTotal<K, V> total, long time, ByteReader delta, Supplier<String> place) {
        add(total, 0, valueCodec.read(delta), time, place);
    }

    /** Takes the value of a cell that a {@link RecordOutlet} made. */
    public void takeRecord(RunningTotal<K, V> total, long time, ByteReader record, Supplier<String> place) {
        int port = (int) record.readLong();
        if (junction.ports().get(port).operation() instanceof Operation.Sum) {
            add(total, port, valueCodec.read(record), time, place);
        } else {
            inHand = total;
            var joined = new Joined<>(freight.read(record), total.seenByJoin(time, loops[port]));
            requireNonNull(entrances.get(port)).push(Pair.of(total.key, joined), time, place);
        }
        if (!junction.loops().isEmpty()) {
            chain.finish();
        }
    }

    /** See {@link FusedChain#finish}. */
    public void finish() {
        chain.finish();
    }

    /** See {@link FusedChain#discard}. */
    public void discard() {
        chain.discard();
    }

    @Override
    public void close() throws IOException {
        chain.close();
    }

    private void add(RunningTotal<K, V> total, int port, V delta, long time, Supplier<String> place) {
        FusedChain.Entrance entrance = entrances.get(port);
        if (entrance != null) {
            entrance.push(change(total, delta, time, false), time, place);
        } else if (deltas.keep(total.key, time, delta)) {
            total.addUnread(delta, time);
        }
    }

    private Pair<K, Change<V>> change(RunningTotal<K, V> total, V delta, long time, boolean fromLoop) {
        var change = new Change<>(total.whole(), delta);
        if (deltas.keep(total.key, time, delta)) {
            total.add(delta, time, fromLoop);
        }
        return Pair.of(total.key, change);
    }

    /** Takes every delta, those of a loop included, to store it. */
    public interface Deltas<K, V> {
        /** Returns false if the key's running total has this delta already. */
        boolean keep(K key, long time, V delta);
    }

    /** Adds what a loop sums, there and then. Its operators keep keys, so that all belongs to the key in hand. */
    private final class LoopOutlet extends Outlet {
        private Push<Object> changes = (change, time) -> {};

        @Override
        void leadTo(Push<Object> next) {
            changes = next;
        }

        @Override
        Push<Pair<K, V>> inlet(Step step) {
            return (pair, time) -> changes.accept(change(requireNonNull(inHand), pair.value(), time, true), time);
        }
    }
}
