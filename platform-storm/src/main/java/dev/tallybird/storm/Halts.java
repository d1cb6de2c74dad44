package dev.tallybird.storm;

import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import dev.tallybird.storm.internal.protocol.Board;
import dev.tallybird.storm.internal.protocol.Halt;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.storm.internal.topology.Audience;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads and skips the halts that a job's outputs hold, on either cluster. Thread-safe.
 *
 * @param run null for those of whichever run was last
 */
record Halts(JobSpec spec, @Nullable String run, String skipCommand) {
    List<HaltedPartition> list() {
        return read().stream()
                .map(halt -> new HaltedPartition(
                        halt.id(),
                        halt.partition().source(),
                        halt.partition().partition(),
                        halt.reason(),
                        halt.skippable()))
                .toList();
    }

    void requireNone() {
        List<Halt> halts = read();
        if (!halts.isEmpty()) {
            throw new RecordException(
                    halts.stream()
                            .map(halt -> Audience.describe(halt, skipCommand))
                            .collect(Collectors.joining("\n")),
                    null);
        }
    }

    /** Returns the halt's reason. */
    String skip(String id) {
        Halt halt = read().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(
                        () -> new TallybirdException("no partition is halted at the record with the id '" + id + "'"));
        if (!halt.skippable()) {
            throw new TallybirdException(
                    "this cannot be skipped, since it is not the fault of one whole record: " + halt.reason());
        }
        onEachBoard(board -> {
            if (board.source().equals(halt.partition().source())) {
                board.skip(halt);
            }
        });
        return halt.reason();
    }

    private List<Halt> read() {
        var halts = new ArrayList<Halt>();
        onEachBoard(board -> halts.addAll(board.read().reachedHalts()));
        return halts;
    }

    private void onEachBoard(Visit visit) {
        for (JobSpec.Flow flow : spec.flows()) {
            try (var shards = new ShardPositions(spec.targetsOf(flow))) {
                visit.to(new Board(flow.source(), run, shards));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private interface Visit {
        void to(Board board) throws IOException;
    }
}
