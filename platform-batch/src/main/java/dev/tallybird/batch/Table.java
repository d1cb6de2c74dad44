package dev.tallybird.batch;

import dev.tallybird.internal.timeline.Basis;
import dev.tallybird.service.Timeline;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.util.List;

/**
 * What one attempt reads of a join's timeline.
 *
 * @param answersFrom the oldest event that this is enough for
 */
record Table(BatchOptions.TableJoin join, Basis<?, ?> basis, List<SourceInput> inputs, long answersFrom) {
    static Table covering(BatchOptions.TableJoin join, DateRange events, PipeFactory pipes) throws IOException {
        Basis<?, ?> basis = Basis.of(join.timeline(), events);
        return new Table(
                join,
                basis,
                pipes.inputsOf(join.source(), join.timeline().source().archive().orElseThrow(), basis.inputs()),
                basis.times().hasStart() ? events.start() : Long.MIN_VALUE);
    }

    boolean isTimeless() {
        return join.timeline().rule() instanceof Timeline.Unique;
    }

    boolean isShuffled() {
        return BatchOptions.isAlwaysShuffled(join)
                || inputs.stream().mapToLong(input -> input.input.size()).sum()
                        > join.broadcastLimit().value().bytes();
    }
}
