package dev.tallybird.source;

import dev.tallybird.TallybirdException;
import dev.tallybird.function.EventTime;
import dev.tallybird.internal.carry.Carrier;
import dev.tallybird.time.DateRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

/** A list as one input and one partition, whose offsets are its indexes. */
record ListSource<T>(List<T> events, EventTime<? super T> time) implements Source<T>, Archive<T>, Log<T> {
    private static final String NAME = "list";
    private static final int NOMINAL_EVENT_BYTES = 1024;

    @Override
    public String describe() {
        return NAME;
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
        return new Offer(wanted, List.of(new Input(NAME, events.size(), Input.UNKNOWN_STAMP)));
    }

    @Override
    public String fingerprint(Input input, long length) {
        byte[] content = Carrier.pack(new ArrayList<>(events.subList(0, (int) length)));
        return UUID.nameUUIDFromBytes(content).toString();
    }

    @Override
    public List<Split> split(Input input, long targetSize) {
        return List.of(new Split(input, 0, input.size()));
    }

    @Override
    public Events<T> open(Split split) {
        return new Slice(split.start(), split.end());
    }

    @Override
    public Events<T> decode(Chunk chunk) {
        return new Slice(chunk.from().offset(), chunk.to().offset());
    }

    @Override
    public LogReader openReader() {
        return new LogReader() {
            @Override
            public List<String> partitions(Map<String, Position> known) {
                return List.of(NAME);
            }

            @Override
            public Optional<Chunk> read(String partition, Position from, Limit limit) {
                if (from.offset() > events.size()) {
                    throw new TallybirdException(
                            "the list has " + events.size() + " events, but " + from.offset() + " were read before");
                }
                long to = Math.min(
                        Math.min(limit.offset(), events.size()),
                        from.offset() + 1 + limit.bytes() / NOMINAL_EVENT_BYTES);
                return to == from.offset()
                        ? Optional.empty()
                        : Optional.of(new Chunk(NAME, from, new Position(to, ""), to == events.size(), new byte[0]));
            }
        };
    }

    private final class Slice implements Events<T> {
        private final long end;
        private int index;

        Slice(long start, long end) {
            this.index = (int) start - 1;
            this.end = end;
        }

        @Override
        public boolean advance() {
            return ++index < end;
        }

        @Override
        public T value() {
            return events.get(index);
        }

        @Override
        public long time() {
            return time.millisOf(value());
        }

        @Override
        public String place() {
            return bookmark().get();
        }

        @Override
        public Supplier<String> bookmark() {
            int marked = index;
            return () -> "the list's element " + marked;
        }

        @Override
        public Optional<String> skipBad() {
            return Optional.of(String.valueOf(value()));
        }
    }
}
