package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Position;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One file's content, under whatever name the file has now. */
final class Partition {
    /** The real path at first sight, followed by {@code #2}, {@code #3} and so on for later files at that path. */
    final String name;

    /** The end of all that has been cut from it, in this run or an earlier one. */
    Position furthest = Position.START;

    /** The file as it stood when it was last seen. */
    @Nullable
    ListedFile file;

    /** The position that {@link #file} was seen to hold. */
    private Position seen = Position.START;

    /** Whether the latest search found no file. */
    boolean gone;

    /** Since when its file has been held back as a {@linkplain SuspectedCopies suspected copy}. */
    @Nullable
    Instant heldSince;

    Partition(String name) {
        this.name = name;
    }

    static String name(Path path, int generation) {
        return generation == 1 ? path.toString() : path + "#" + generation;
    }

    Path firstPath() {
        int hash = name.lastIndexOf('#');
        boolean numbered = hash > 0
                && hash < name.length() - 1
                && name.substring(hash + 1).chars().allMatch(Character::isDigit);
        return Path.of(numbered ? name.substring(0, hash) : name);
    }

    Path lastPath() {
        return file == null ? firstPath() : file.path();
    }

    boolean isBegun() {
        return furthest.offset() > 0;
    }

    void reach(Position position) {
        if (position.offset() > furthest.offset()) {
            Marks.requireVersion(name, position);
            furthest = position;
        }
    }

    void seenIn(ListedFile holder) {
        file = holder;
        seen = furthest;
    }

    /** Whether {@code candidate} is known to hold {@link #furthest} without being read. */
    boolean isUnchangedIn(ListedFile candidate) {
        return candidate.equals(file) && seen.equals(furthest);
    }

    TallybirdException deleted(long from, long to) {
        return new TallybirdException(
                lastPath() + " is gone, but its bytes " + from + " to " + to + " have not been counted");
    }

    TallybirdException replaced(long size, long offset) {
        String problem = size < offset
                ? " has " + size + " bytes, but was read up to byte " + offset + ": bytes " + size + " to " + offset
                        + " are lost"
                : " no longer holds what was read from it: bytes 0 to " + offset + " were replaced";
        return new TallybirdException(lastPath() + problem
                + ". A followed file may only grow. Restore it, or give it a new name to count all of it as new");
    }
}
