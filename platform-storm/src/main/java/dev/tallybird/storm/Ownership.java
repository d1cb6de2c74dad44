package dev.tallybird.storm;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Position;
import dev.tallybird.storm.internal.protocol.Destination;
import dev.tallybird.storm.internal.protocol.JobSpec;
import dev.tallybird.storm.internal.protocol.Notes;
import dev.tallybird.storm.internal.protocol.ShardPositions;
import dev.tallybird.target.SourcePartition;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notes in each output which job it belongs to, and refuses another. A job with no name is known by its operators, and is given a name
 * by which it can be known after an edit.
 *
 * @param fingerprints those of the operators before each output, by the index of its destination
 */
record Ownership(@Nullable String name, List<String> fingerprints) {
    private static final SourcePartition KEY = Notes.OWNER.key();
    private static final String MADE_UP = "unnamed-";

    Ownership named(String newName) {
        return new Ownership(newName, fingerprints);
    }

    /** Returns the name that the job goes by. {@code positions} has those of each destination. */
    String check(JobSpec spec, List<ShardPositions> positions) throws IOException {
        String known = name;
        for (int i = 0; i < fingerprints.size(); i++) {
            Destination destination = spec.destinations().get(i);
            boolean hasProgress = !positions.get(i).read().isEmpty();
            Position note = positions.get(i).notes().get(KEY);
            if (note == null) {
                continue;
            }
            String owner = Notes.fieldsOf(note).get(0);
            boolean looksAlike = Notes.fieldsOf(note).get(1).equals(fingerprints.get(i));
            boolean isOwn = name == null ? looksAlike : owner.equals(name) || (looksAlike && owner.startsWith(MADE_UP));
            if (isOwn) {
                known = known == null ? owner : known;
            } else if (hasProgress || !owner.startsWith(MADE_UP)) {
                throw new TallybirdException(
                        destination.output() + " holds the progress of the job '" + owner + "', and this "
                                + (name == null ? "job has no name and other operators" : "is the job '" + name + "'")
                                + ". Give each job its own outputs. If this is the same job, give it that name with StormPlan.named");
            }
        }
        return known == null ? MADE_UP + Notes.digest(fingerprints) : known;
    }

    /** Follows {@link #check}, with nothing read in between that could hide a rival's claim. */
    void claim(String knownAs, JobSpec spec, List<ShardPositions> positions) throws IOException {
        for (int i = 0; i < fingerprints.size(); i++) {
            Position note = Notes.note(0, knownAs, fingerprints.get(i));
            if (!note.equals(positions.get(i).notes().get(KEY))
                    && !positions.get(i).replaceNote(KEY, note)) {
                throw new TallybirdException("another job is starting on "
                        + spec.destinations().get(i).output());
            }
        }
    }
}
