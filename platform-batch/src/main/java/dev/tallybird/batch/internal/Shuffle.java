package dev.tallybird.batch.internal;

import dev.tallybird.StoreSchema;
import dev.tallybird.internal.plan.Grain;
import dev.tallybird.internal.plan.Junction;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.timeline.Snapshot;
import dev.tallybird.time.DateRange;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is brought together by key for one destination, and what its reducers do with it.
 *
 * @param round the MapReduce job whose reducers do that, counted from 1
 */
public record Shuffle(int round, int parts, Work work) implements Serializable {
    /** A reducer's work. */
    public sealed interface Work extends Serializable {
        /** Whether each record travels by itself, and not as part of a sum. */
        default boolean listsRecords() {
            return true;
        }
    }

    /** Adds up a store's deltas. */
    public record Sum(StoreSchema<?, ?> schema, List<Step> steps, boolean ordered, boolean listsRecords)
            implements Work {}

    /**
     * Adds up a store's deltas, and runs the stage that reads its totals.
     *
     * @param base holds the totals so far, if there are any
     * @param published the times of the deltas that go into the new version; later ones are there for other outputs
     */
    public record Meet(
            Junction junction,
            boolean listsRecords,
            Grain grain,
            @Nullable Snapshot<?, ?> base,
            DateRange published,
            Stage stage)
            implements Work {}

    /** Answers a join from the updates of a table. */
    public record Join(int table, Stage stage) implements Work {}

    /** Runs a source's operators on the events that were dealt to it. */
    public record Deal(Stage stage) implements Work {}
}
