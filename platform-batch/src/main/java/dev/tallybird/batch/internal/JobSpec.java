package dev.tallybird.batch.internal;

import static java.util.Objects.requireNonNull;

import dev.tallybird.internal.plan.Step;
import dev.tallybird.internal.timeline.Snapshot;
import dev.tallybird.producer.Operation;
import dev.tallybird.service.Timeline;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.time.DateRange;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the tasks of a run's MapReduce jobs need to know.
 *
 * @param destinations the job's outputs come first, at their own indexes
 * @param flows one for each source
 * @param scans in the order that breaks ties in time
 * @param taskStarts the first scan of each mapper of the first job
 */
public record JobSpec(
        String run,
        List<Destination> destinations,
        List<Flow> flows,
        List<Table> tables,
        List<Need> inputs,
        List<Scan> scans,
        List<Integer> taskStarts,
        boolean hasTrap)
        implements Serializable {
    public static final DateRange NO_TIMES = new DateRange(0, 0);

    /** The times that the outputs need from changes, which may fold events of any input. The first of the inputs. */
    public static final int ANY_INPUT = 0;

    int rounds() {
        return shuffles().mapToInt(Shuffle::round).max().orElse(1);
    }

    int reducers(int round) {
        return shuffles()
                .filter(shuffle -> shuffle.round() == round)
                .mapToInt(Shuffle::parts)
                .max()
                .orElse(0);
    }

    Shuffle shuffleTo(int destination) {
        return requireNonNull(destinations.get(destination).shuffle());
    }

    private Stream<Shuffle> shuffles() {
        return destinations.stream().map(Destination::shuffle).filter(Objects::nonNull);
    }

    /** A store has both a target and a shuffle, and a sink only a target. */
    public record Destination(
            @Nullable BatchTarget target, @Nullable Shuffle shuffle) implements Serializable {}

    /** A source, and the stage that its mappers run. */
    public record Flow(Stage stage) implements Serializable {
        Archive<?> archive() {
            return ((Operation.Read<?>) stage.entries().get(0).operation())
                    .source()
                    .archive()
                    .orElseThrow();
        }
    }

    /**
     * The timeline of a join.
     *
     * @param times of the updates to take
     * @param inputs by their numbers; each task that joins reads them all, unless the join is shuffled
     */
    public record Table(
            Step join, @Nullable Snapshot<?, ?> snapshot, DateRange times, List<Integer> inputs, int destination)
            implements Serializable {
        Timeline<?, ?, ?> timeline() {
            return join.service().timeline().orElseThrow();
        }
    }

    /**
     * What is needed of one input.
     *
     * @param windows the times that each output needs; one that is not here needs none
     * @param tallied the windows whose events must be counted, those above among them; at least one
     * @param isNew whether any output reads it from its start
     */
    public record Need(Input input, Map<Integer, DateRange> windows, List<DateRange> tallied, boolean isNew)
            implements Serializable {}

    /** One split of a flow's or a table's input. */
    public record Scan(boolean ofTable, int source, int input, Split split) implements Serializable {}
}
