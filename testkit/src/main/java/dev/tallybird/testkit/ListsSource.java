package dev.tallybird.testkit;

import static java.util.Objects.requireNonNull;

import dev.tallybird.Timed;
import dev.tallybird.function.Condition;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.source.Source;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.LongStream;

/** Lists as inputs and as partitions. Offsets are indexes, and a split or chunk holds at most {@code cut} events. */
record ListsSource<T>(String describe, SortedMap<String, List<Timed<T>>> files, int cut, Condition<T> readable)
        implements Source<T>, Archive<T>, Log<T> {
    /** Where an event is, as errors and traps give it. */
    static String placeOf(String file, long index) {
        return file + ":" + index;
    }

    @Override
    public Optional<Archive<T>> archive() {
        return Optional.of(this);
    }

    @Override
    public Optional<Log<T>> log() {
        return Optional.of(this);
    }

    @Override
    public Offer offer(DateRange wanted) {
        return new Offer(
                wanted,
                files.keySet().stream()
                        .map(file -> new Input(file, entries(file).size(), Input.UNKNOWN_STAMP))
                        .toList());
    }

    @Override
    public String fingerprint(Input input, long length) {
        return input.name()
                + entries(input.name()).subList(0, (int) length).toString().hashCode();
    }

    @Override
    public List<Split> split(Input input, long targetSize) {
        return LongStream.iterate(0, start -> start < input.size(), start -> start + cut)
                .mapToObj(start -> new Split(input, start, Math.min(start + cut, input.size())))
                .toList();
    }

    @Override
    public Events<T> open(Split split) {
        return new Slice(split.input().name(), split.start(), split.end());
    }

    @Override
    public Events<T> decode(Chunk chunk) {
        return new Slice(chunk.partition(), chunk.from().offset(), chunk.to().offset());
    }

    @Override
    public LogReader openReader() {
        return new LogReader() {
            @Override
            public List<String> partitions(Map<String, Position> known) {
                return List.copyOf(files.keySet());
            }

            @Override
            public Optional<Chunk> read(String partition, Position from, Limit limit) {
                int size = entries(partition).size();
                long to = Math.min(Math.min(limit.offset(), size), from.offset() + cut);
                return to == from.offset()
                        ? Optional.empty()
                        : Optional.of(new Chunk(partition, from, new Position(to, ""), to == size, new byte[0]));
            }
        };
    }

    private List<Timed<T>> entries(String file) {
        return requireNonNull(files.get(file), file);
    }

    private final class Slice implements Events<T> {
        private final String file;
        private final long end;
        private int index;

        Slice(String file, long start, long end) {
            this.file = file;
            this.index = (int) start - 1;
            this.end = end;
        }

        @Override
        public boolean advance() {
            if (++index < end && !readable.test(value())) {
                throw new IllegalArgumentException("garbled");
            }
            return index < end;
        }

        @Override
        public T value() {
            return entries(file).get(index).value();
        }

        @Override
        public long time() {
            return entries(file).get(index).time();
        }

        @Override
        public String place() {
            return placeOf(file, index);
        }

        @Override
        public Optional<String> skipBad() {
            return Optional.of(value().toString());
        }
    }
}
