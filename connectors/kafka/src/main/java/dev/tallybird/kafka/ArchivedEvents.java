package dev.tallybird.kafka;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Source;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.function.Predicate;

/** The reading side of a {@link KafkaArchive}. Each input is a range of one file's bytes, named apart from the directory. */
record ArchivedEvents<T>(String directory, Decoding<T> decoding) implements Source<T>, Archive<T> {
    @Override
    public String describe() {
        return directory;
    }

    @Override
    public Optional<Archive<T>> archive() {
        return Optional.of(this);
    }

    @Override
    public Offer offer(DateRange wanted) throws IOException {
        return offer(wanted, List.of());
    }

    @Override
    public Offer offer(DateRange wanted, List<Input> recorded) throws IOException {
        Path root = Path.of(directory);
        ArchiveState state = ArchiveState.read(root, decoding.topic.name())
                .orElseThrow(() -> new TallybirdException(
                        directory + " holds no archive yet; run the job that archives " + decoding.topic));
        // What a run has counted must not be taken back by a power failure.
        ArchiveState.syncDirectory(root);
        requireContinues(state, recorded);
        var stretches = new Stretches(recorded, 1);
        var inputs = new ArrayList<Input>();
        state.lengths().forEach((hour, length) -> {
            String file = nameOf(hour);
            NavigableSet<Long> cuts = stretches.cutsOf(file);
            long start = hour * ArchiveState.HOUR_MILLIS;
            // An event's own time may lie in any hour. What was once offered stays on offer.
            if (!decoding.format.usesTimestamps()
                    || !cuts.isEmpty()
                    || (start < wanted.end() && start + ArchiveState.HOUR_MILLIS > wanted.start())) {
                cuts.addAll(List.of(0L, length));
                inputs.addAll(stretches.between(file, cuts, state.id()));
            }
        });
        // Unless the caller names an end, only a later record shows that a batch is over.
        long end = wanted.hasEnd() ? state.completeTo() : Math.min(state.completeTo() - 1, state.newest()) + 1;
        return new Offer(wanted.intersect(new DateRange(Long.MIN_VALUE, end)), List.copyOf(inputs));
    }

    @Override
    public String fingerprint(Input input, long length) {
        return Stretches.fingerprint(input, length);
    }

    @Override
    public List<Split> split(Input input, long targetSize) throws IOException {
        long base = Stretches.startOf(input);
        var splits = new ArrayList<Split>();
        try (Frames frames = framesOf(new Split(input, 0, input.size()))) {
            for (long start = 0; start < input.size(); ) {
                long end = frames.skip(targetSize) - base;
                splits.add(new Split(input, start, end));
                start = end;
            }
        }
        return splits;
    }

    @Override
    public Events<T> open(Split split) throws IOException {
        return decoding.events(framesOf(split));
    }

    /** Whether an input came from some archive of {@code topic}. */
    static boolean isArchived(KafkaTopic topic, Input input) {
        return input.name().startsWith(topic.name() + ":") && input.name().contains(".records@");
    }

    private String nameOf(long hour) {
        return decoding.topic.name() + ":" + ArchiveState.fileOf(hour);
    }

    private Frames framesOf(Split split) throws IOException {
        String name = Stretches.wholeOf(split.input());
        long base = Stretches.startOf(split.input());
        return new Frames(
                Path.of(directory, name.substring(name.indexOf(':') + 1)), base + split.start(), base + split.end());
    }

    /** Inputs that were read from elsewhere would count as deleted files, and their records would be added a second time. */
    private void requireContinues(ArchiveState state, List<Input> recorded) {
        var lengths = new HashMap<String, Long>();
        state.lengths().forEach((hour, length) -> lengths.put(nameOf(hour), length));
        Predicate<Input> isStillThere = input -> input.stamp() == state.id()
                && Stretches.startOf(input) + input.size() <= lengths.getOrDefault(Stretches.wholeOf(input), 0L);
        Predicate<Input> isFromTopic = TopicHistory.inputsOf(decoding.topic);
        for (Input input : recorded) {
            if (isFromTopic.test(input) || (isArchived(decoding.topic, input) && !isStillThere.test(input))) {
                throw Failures.readElsewhere(input, "the archive in " + directory + " as it now stands");
            }
        }
    }
}
