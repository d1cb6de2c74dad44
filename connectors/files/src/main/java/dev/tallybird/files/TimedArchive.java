package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.Codec;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * What batch runs have published to timed files. Each publication is one input, whose stamp is its id.
 *
 * <p>A publication that was replaced stays on offer with no content. A reading job takes that for a correction and
 * starts afresh, whereas it would keep the events of an input that had vanished.
 */
record TimedArchive<T>(RunDirectories runs, Codec<T> codec) implements Archive<T> {
    @Override
    public Offer offer(DateRange wanted) throws IOException {
        RunDirectories.Run newest = runs.newestRun()
                .orElseThrow(() -> new TallybirdException(
                        "no batch run has published to " + runs.directory() + " yet; run the job that writes it"));
        DateRange covered = newest.published().progress().covered();
        if (wanted.start() < covered.start()) {
            throw new TallybirdException(runs.directory() + " begins at " + Instant.ofEpochMilli(covered.start())
                    + ", but this run needs " + wanted + ". Start this job at a batch edge from then on, or run the"
                    + " writer with an earlier start");
        }
        var inputs = new ArrayList<Input>();
        for (long number = 1; number <= newest.published().number(); number++) {
            Path path = runs.pathOf(number);
            if (number < newest.oldestKept()) {
                inputs.add(new Input(path.toString(), 0, -number));
            } else {
                TimedRun run = TimedRun.read(path);
                inputs.add(new Input(path.toString(), run.size(), run.id()));
            }
        }
        return new Offer(wanted.intersect(covered), List.copyOf(inputs));
    }

    /** A publication never changes, so its id stands for its content. */
    @Override
    public String fingerprint(Input input, long length) {
        return Long.toHexString(input.stamp()) + ":" + length;
    }

    @Override
    public List<Split> split(Input input, long targetSize) throws IOException {
        if (input.size() == 0) {
            return List.of(new Split(input, 0, 0));
        }
        var splits = new ArrayList<Split>();
        for (TimedRun.Part part : partsOf(input)) {
            try (OpenFile file = part.open()) {
                for (long start = 0; start < part.size(); ) {
                    long end = part.size() - start <= targetSize
                            ? part.size()
                            : Frame.cut(file, start, targetSize, part.size()).end();
                    splits.add(new Split(input, part.start() + start, part.start() + end));
                    start = end;
                }
            }
        }
        return splits;
    }

    @Override
    public Events<T> open(Split split) throws IOException {
        if (split.size() == 0) {
            return new TimedEvents<>(FileBytes.copied(split.input().name(), 0, new byte[0]), 0, 0, codec);
        }
        TimedRun.Part part = partsOf(split.input()).stream()
                .filter(candidate -> split.start() < candidate.start() + candidate.size())
                .findFirst()
                .orElseThrow();
        return new TimedEvents<>(part.open(), split.start() - part.start(), split.end() - part.start(), codec);
    }

    private static List<TimedRun.Part> partsOf(Input input) throws IOException {
        Path path = Path.of(input.name());
        TimedRun run = TimedRun.read(path);
        if (run.id() != input.stamp()) {
            throw new TallybirdException(path + " was replaced while it was read; run this job again");
        }
        return run.parts();
    }
}
