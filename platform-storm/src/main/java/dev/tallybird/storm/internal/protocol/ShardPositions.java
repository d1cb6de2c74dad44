package dev.tallybird.storm.internal.protocol;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.target.SourcePartition;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads where all the shards of some destinations stand. */
public final class ShardPositions implements Closeable {
    private final List<OnlineTarget> targets;
    private final List<Ledger> ledgers = new ArrayList<>();
    private Map<SourcePartition, Position> notes = Map.of();
    private boolean synced;

    public ShardPositions(List<OnlineTarget> targets) throws IOException {
        this.targets = targets;
        try {
            for (OnlineTarget target : targets) {
                ledgers.add(target.open());
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** For each partition that any shard knows, the distinct positions by offset. A shard that does not know it is at its start. */
    public Map<SourcePartition, NavigableMap<Long, Position>> read() throws IOException {
        synced = false;
        var shards = new ArrayList<Map<SourcePartition, Position>>();
        for (int i = 0; i < targets.size(); i++) {
            for (int shard = 0; shard < targets.get(i).shards(); shard++) {
                shards.add(ledgers.get(i).checkpoint(shard).applied());
            }
        }
        var positions = new HashMap<SourcePartition, NavigableMap<Long, Position>>();
        var found = new HashMap<SourcePartition, Position>();
        shards.forEach(applied -> applied.forEach((partition, position) -> {
            if (Notes.isOfSource(partition)) {
                positions.computeIfAbsent(partition, unknown -> new TreeMap<>());
            } else {
                found.putIfAbsent(partition, position);
            }
        }));
        notes = found;
        positions.forEach((partition, distinct) -> shards.forEach(applied -> {
            Position position = applied.getOrDefault(partition, Position.START);
            distinct.put(position.offset(), position);
        }));
        return positions;
    }

    /** The notes as of the last {@link #read}. Where outputs differ, the first has the say. */
    public Map<SourcePartition, Position> notes() {
        return notes;
    }

    /**
     * Writes a note to the first output, unless it has changed there since the last {@link #read}. That replaces the first shard's
     * token, so what its summer has gathered is replayed.
     */
    public boolean replaceNote(SourcePartition key, Position note) throws IOException {
        Ledger first = ledgers.get(0);
        while (true) {
            Ledger.Checkpoint checkpoint = first.checkpoint(0);
            Position present = checkpoint.applied().get(key);
            if (present != null && !present.equals(notes.get(key))) {
                return false;
            }
            if (first.commit(0, checkpoint.token(), Map.of(key, note), CellCursor.empty())
                    .isPresent()) {
                return true;
            }
        }
    }

    /** Returns once no crash can move a shard back from where it was last read. */
    void sync() throws IOException {
        if (!synced) {
            for (Ledger ledger : ledgers) {
                ledger.sync();
            }
            synced = true;
        }
    }

    @Override
    public void close() throws IOException {
        for (Ledger ledger : ledgers) {
            ledger.close();
        }
    }
}
