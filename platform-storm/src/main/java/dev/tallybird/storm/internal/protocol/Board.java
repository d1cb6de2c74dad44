package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;

import dev.tallybird.source.Position;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where the tasks of one flow and their owner leave each other {@link Notes}, from any process. No count rests on a note: a halt that
 * is lost is found again, and a skip only lets a chunk through that would otherwise reach no shard. Owned by one thread.
 *
 * @param run tells this start of the job from the others; null to see the halts of whichever was last
 * @param shards those of all the outputs that the flow feeds
 */
public record Board(String source, @Nullable String run, ShardPositions shards) {
    public Survey read() throws IOException {
        return new Survey(source, run, shards.read(), shards.notes());
    }

    /** Records a halt, unless its partition has an earlier one. */
    public void post(Halt halt) throws IOException {
        String partition = halt.partition().partition();
        write(Notes.HALT.key(source, partition), survey -> {
            Halt standing = survey.haltOf(partition);
            return survey.holds(halt) && (standing == null || halt.offset() < standing.offset())
                    ? Survey.noteOf(halt, requireNonNull(run))
                    : null;
        });
    }

    /** Lets the halt's record be passed over, in this run and all later ones. */
    public void skip(Halt halt) throws IOException {
        write(
                Notes.SKIP.key(source, halt.partition().partition(), Long.toString(halt.offset()), halt.id()),
                survey -> Survey.noteOf(halt, ""));
    }

    /** Gives an order, unless one with this ticket or a later one is there. */
    public void give(Order order, long ticket) throws IOException {
        write(
                Notes.ORDER.key(source, order.name()),
                survey -> survey.ticketOf(order) < ticket ? Notes.note(ticket, requireNonNull(run)) : null);
    }

    void answer(Survey latest, Order order, long ticket, Share share) throws IOException {
        write(
                latest.answerKey(order, share.index()),
                survey -> survey.answerOf(order, share.index()) < ticket
                        ? Notes.note(ticket, requireNonNull(run), Integer.toString(share.feeders()))
                        : null);
    }

    private void write(SourcePartition key, Function<Survey, @Nullable Position> decision) throws IOException {
        Position note;
        do {
            note = decision.apply(read());
        } while (note != null && !shards.replaceNote(key, note));
    }
}
