package dev.tallybird.files;

import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Position;
import dev.tallybird.target.Ledger;
import dev.tallybird.target.SourcePartition;
import dev.tallybird.time.Batcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** A process that commits numbered lines until it is killed, going on from what the sink remembers. */
final class Committer {
    static final SourcePartition PARTITION = new SourcePartition("source", "numbers");

    private Committer() {}

    public static void main(String[] arguments) throws IOException {
        Sink<String> sink = TextFiles.sink(Path.of(arguments[0]), Batcher.single(), line -> line);
        try (Ledger ledger = sink.onlineTarget().orElseThrow().open()) {
            while (true) {
                Ledger.Checkpoint checkpoint = ledger.checkpoint(0);
                long next = checkpoint
                        .applied()
                        .getOrDefault(PARTITION, Position.START)
                        .offset();
                ledger.commit(0, checkpoint.token(), at(next + 2), cells(sink, "" + next, "" + (next + 1)))
                        .orElseThrow();
                System.out.println(next + 2);
            }
        }
    }

    static Map<SourcePartition, Position> at(long offset) {
        return Map.of(PARTITION, new Position(offset, "mark"));
    }

    static CellCursor cells(Sink<String> sink, String... records) {
        Iterator<String> rest = List.of(records).iterator();
        return new CellCursor() {
            @Override
            public boolean advance() {
                if (!rest.hasNext()) {
                    return false;
                }
                var value = new ByteWriter();
                sink.encode(rest.next(), 0, value);
                setValue(value.array(), 0, value.size());
                return true;
            }
        };
    }
}
