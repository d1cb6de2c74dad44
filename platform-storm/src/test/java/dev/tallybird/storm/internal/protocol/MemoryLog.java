package dev.tallybird.storm.internal.protocol;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Growing partitions whose offsets may have gaps. */
@SuppressWarnings("serial") // It never leaves the test's thread.
final class MemoryLog implements Source<MemoryLog.Event>, Log<MemoryLog.Event>, LogReader {
    final Map<String, Long> ends = new LinkedHashMap<>();
    final Map<String, Long> released = new HashMap<>();
    final List<String> marksAhead = new ArrayList<>();
    Map<String, Position> toldOf = Map.of();
    IntSupplier offsetsPerChunk = () -> 10;
    BooleanSupplier unreachable = () -> false;
    boolean fetching;

    @Nullable
    Event poison;

    /** If not, the poison can be read, and is left for a function to fail on. */
    boolean poisonIsUnreadable = true;

    private final Map<String, NavigableMap<Long, Event>> partitions = new HashMap<>();

    static Position at(long offset) {
        return offset == 0 ? Position.START : new Position(offset, "mark " + offset);
    }

    Event append(String partition, String key) {
        var event = new Event(partition, ends.getOrDefault(partition, 0L), key);
        skip(partition, 1);
        eventsOf(partition).put(event.offset(), event);
        return event;
    }

    void skip(String partition, long offsets) {
        ends.merge(partition, offsets, Long::sum);
    }

    NavigableMap<Long, Event> eventsOf(String partition) {
        return partitions.computeIfAbsent(partition, unknown -> new TreeMap<>());
    }

    @Override
    public String describe() {
        return "log";
    }

    @Override
    public Optional<Log<Event>> log() {
        return Optional.of(this);
    }

    @Override
    public LogReader openReader() {
        return this;
    }

    @Override
    public List<String> partitions(Map<String, Position> known) throws IOException {
        reach();
        toldOf = known;
        return List.copyOf(ends.keySet());
    }

    @Override
    public Optional<Chunk> read(String partition, Position from, Limit limit) throws IOException {
        reach();
        assertThat(from).isEqualTo(at(from.offset()));
        if (!limit.mark().isEmpty()) {
            assertThat(limit.mark()).isEqualTo(at(limit.offset()).mark());
            marksAhead.add(limit.mark());
        }
        long end = requireNonNull(ends.get(partition));
        long to = Math.min(Math.min(end, limit.offset()), from.offset() + offsetsPerChunk.getAsInt());
        return fetching || to <= from.offset()
                ? Optional.empty()
                : Optional.of(new Chunk(partition, from, at(to), to == end, new byte[0]));
    }

    @Override
    public boolean isFetching(String partition, Position from) {
        return fetching;
    }

    @Override
    public void release(String partition, Position position) {
        released.put(partition, position.offset());
    }

    @Override
    public Events<Event> decode(Chunk chunk) {
        List<Event> events = new ArrayList<>(eventsOf(chunk.partition())
                .subMap(chunk.from().offset(), chunk.to().offset())
                .values());
        return new Events<>() {
            private int index = -1;

            @Override
            public boolean advance() throws IOException {
                reach();
                return ++index < events.size();
            }

            @Override
            public Event value() {
                if (poisonIsUnreadable && events.get(index).equals(poison)) {
                    throw new IllegalArgumentException("poison");
                }
                return events.get(index);
            }

            @Override
            public long time() {
                return events.get(index).offset();
            }

            @Override
            public Optional<String> skipBad() {
                return Optional.of(place());
            }

            @Override
            public String place() {
                return events.get(index).name();
            }
        };
    }

    private void reach() throws IOException {
        if (unreachable.getAsBoolean()) {
            throw new IOException("the log is unreachable");
        }
    }

    record Event(String partition, long offset, String key) {
        String name() {
            return partition + "@" + offset + ";";
        }
    }
}
