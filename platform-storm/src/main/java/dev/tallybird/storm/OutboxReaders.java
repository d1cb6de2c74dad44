package dev.tallybird.storm;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.storm.internal.protocol.Address;
import dev.tallybird.storm.internal.protocol.Destination;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.Notes;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.Outbox;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Keeps in a store the list of outputs that read its outbox, and refuses a change to that list that would lose something. The list is
 * among the positions of the first shard: a partition is an output's name, and its mark the shape, or empty once the output has left.
 */
final class OutboxReaders {
    private static final LogReader.Limit ONE_ENTRY = new LogReader.Limit(Long.MAX_VALUE, 1, false);

    private final JobSpec spec;
    private final Destination store;
    private final boolean ofIntake;
    private final String list;
    private final JobSpec.@Nullable Flow relay;
    private final Map<SourcePartition, Position> changes = new HashMap<>();

    private OutboxReaders(JobSpec spec, Destination store, Destination.Kind kind) {
        this.spec = spec;
        this.store = store;
        this.ofIntake = kind == Destination.Kind.INTAKE;
        this.list = (ofIntake ? Notes.INTAKE_READER : Notes.OUTBOX_READER).source();
        this.relay = spec.flows().stream()
                .filter(flow -> flow.inlet() instanceof JobSpec.FromOutbox outbox
                        && spec.destinations().get(outbox.destination()).kind() == kind
                        && spec.destinations()
                                .get(outbox.destination())
                                .address()
                                .equals(store.address()))
                .findFirst()
                .orElse(null);
    }

    /** Checks every store of a job, and returns the lists to {@link #enrol}. {@code positions} has those of each destination. */
    static List<OutboxReaders> check(JobSpec spec, List<ShardPositions> positions) throws IOException {
        var checked = new ArrayList<OutboxReaders>();
        for (int i = 0; i < spec.destinations().size(); i++) {
            Destination destination = spec.destinations().get(i);
            if (destination.kind() == Destination.Kind.STORE) {
                for (Destination.Kind kind : List.of(Destination.Kind.STORE, Destination.Kind.INTAKE)) {
                    var readers = new OutboxReaders(spec, destination, kind);
                    readers.check(!positions.get(i).read().isEmpty(), positions);
                    checked.add(readers);
                }
            }
        }
        return checked;
    }

    void enrol() throws IOException {
        commit(store, changes);
    }

    private void check(boolean holdsData, List<ShardPositions> positions) throws IOException {
        Map<String, Address> unclaimed = recorded();
        if (unclaimed.isEmpty() && relay == null) {
            return;
        }
        try (Outbox.Reader outbox = store.outbox().openReader()) {
            List<String> partitions = ofIntake ? List.of(Outbox.INTAKE) : store.outboxPartitions();
            for (JobSpec.Feed feed :
                    relay == null ? List.<JobSpec.Feed>of() : relay.stage().feeds()) {
                Destination reader = spec.destinations().get(feed.destination());
                Address address = reader.address();
                if (holdsData
                        && !ofIntake
                        && reader.kind() != Destination.Kind.TRAP
                        && !unclaimed.containsKey(address.name())) {
                    throw lacksEarlierResults(reader);
                }
                checkPositions(reader, positions.get(feed.destination()), outbox, partitions);
                if (!unclaimed.remove(address.name(), address)) {
                    changes.put(new SourcePartition(list, address.name()), new Position(0, address.shape()));
                }
            }
            for (Address gone : unclaimed.values()) {
                for (String partition : partitions) {
                    if (outbox.read(partition, outbox.first(partition), ONE_ENTRY)
                            .isPresent()) {
                        throw gone.unknownIn("the outbox of " + store.output());
                    }
                }
                changes.putIfAbsent(new SourcePartition(list, gone.name()), Position.START);
            }
        }
    }

    private Map<String, Address> recorded() throws IOException {
        var readers = new TreeMap<String, Address>();
        try (Ledger ledger = store.target().open()) {
            ledger.checkpoint(0).applied().forEach((key, position) -> {
                if (key.source().equals(list) && !position.mark().isEmpty()) {
                    readers.put(key.partition(), new Address(key.partition(), position.mark()));
                }
            });
        }
        return readers;
    }

    /** A reader that stands before the oldest entry is new or was emptied. A trap loses nothing by that, and starts there. */
    private void checkPositions(
            Destination reader, ShardPositions positions, Outbox.Reader outbox, List<String> partitions)
            throws IOException {
        Map<SourcePartition, NavigableMap<Long, Position>> stored = positions.read();
        var behind = new HashMap<SourcePartition, Position>();
        for (String partition : partitions) {
            var key = new SourcePartition(requireNonNull(relay).source(), partition);
            Position first = outbox.first(partition);
            if ((stored.containsKey(key) ? stored.get(key).firstKey() : 0) < first.offset()) {
                behind.put(key, first);
            }
        }
        if (!behind.isEmpty() && reader.kind() != Destination.Kind.TRAP) {
            throw lacksEarlierResults(reader);
        }
        commit(reader, behind);
    }

    private TallybirdException lacksEarlierResults(Destination reader) {
        return new TallybirdException(reader.output() + " follows " + store.output()
                + ", which already holds data that it has not seen, so it would lack the earlier changes."
                + " Leave it out, or start both on empty places");
    }

    private static void commit(Destination destination, Map<SourcePartition, Position> positions) throws IOException {
        if (positions.isEmpty()) {
            return;
        }
        try (Ledger ledger = destination.target().open()) {
            if (ledger.commit(0, ledger.token(0), positions, CellCursor.empty()).isEmpty()) {
                throw new TallybirdException("another job is writing to " + destination.output());
            }
        }
    }
}
