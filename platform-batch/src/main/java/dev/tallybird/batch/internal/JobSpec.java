package dev.tallybird.batch.internal;

import dev.tallybird.StoreSchema;
import dev.tallybird.internal.plan.Step;
import dev.tallybird.producer.Operation;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Split;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.time.DateRange;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a job's tasks need to know.
 *
 * @param flows one for each source
 * @param tasks what each mapper reads
 */
public record JobSpec(String run, List<Flow> flows, List<Destination> outputs, List<List<Scan>> tasks)
        implements Serializable {
    int reducers() {
        return outputs.stream()
                .map(Destination::sum)
                .filter(Objects::nonNull)
                .mapToInt(Sum::parts)
                .max()
                .orElse(0);
    }

    /** The steps from one source, the first of which reads it, and the outputs that they reach. */
    public record Flow(List<Step> steps, List<Feed> feeds) implements Serializable {
        Archive<?> archive() {
            return ((Operation.Read<?>) steps.get(0).operation())
                    .source()
                    .archive()
                    .orElseThrow();
        }
    }

    /** The steps through which a flow reaches an output. */
    public record Feed(int output, List<Integer> steps, int cacheSize) implements Serializable {}

    /** A store, or a sink if it has no sum. */
    public record Destination(BatchTarget target, @Nullable Sum sum) implements Serializable {}

    /** How a store's values are shuffled. */
    public record Sum(StoreSchema<?, ?> schema, boolean ordered, int parts) implements Serializable {}

    /**
     * One split to read.
     *
     * @param input numbers the split's input within the job
     * @param windows the times that each output takes from it
     */
    public record Scan(int flow, int input, Split split, List<DateRange> windows) implements Serializable {
        public static final DateRange NO_TIMES = new DateRange(0, 0);
    }
}
