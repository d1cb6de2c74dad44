package dev.tallybird.rocksdb;

import dev.tallybird.cell.CellCursor;
import java.io.IOException;

/** The shard that has positions and an outbox, but no cells. */
final class IntakeShard extends Shard {
    private static final int NUMBER = -1;

    IntakeShard(Database database, View view) throws IOException {
        super(database, view, NUMBER);
    }

    @Override
    Runnable stage(Batch batch, CellCursor cells) {
        if (cells.advance()) {
            throw new IllegalArgumentException("the intake takes no cells");
        }
        return () -> {};
    }
}
