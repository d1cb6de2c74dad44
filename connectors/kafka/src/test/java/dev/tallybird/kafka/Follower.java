package dev.tallybird.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Drives a log's reader as a feeder does, with positions that outlast it. */
final class Follower<T> implements AutoCloseable {
    static final LogReader.Limit UNLIMITED = new LogReader.Limit(Long.MAX_VALUE, 1 << 20, false);

    final Map<String, Position> positions;
    final LogReader reader;
    private final Log<T> log;

    Follower(Source<T> source, Map<String, Position> positions) throws IOException {
        this.log = source.log().orElseThrow();
        this.reader = log.openReader();
        this.positions = positions;
    }

    /** One whole run. */
    static <T> List<T> drain(Source<T> source, Map<String, Position> positions) throws IOException {
        try (var follower = new Follower<>(source, positions)) {
            return follower.drain();
        }
    }

    List<String> list() throws IOException {
        return reader.partitions(Map.copyOf(positions));
    }

    List<T> drain() throws IOException {
        var events = new ArrayList<T>();
        for (String partition : list()) {
            for (var chunk = next(partition, UNLIMITED); chunk.isPresent(); chunk = next(partition, UNLIMITED)) {
                events.addAll(eventsOf(chunk.get()));
            }
        }
        return events;
    }

    /** The next chunk, or nothing at the head. */
    Optional<Chunk> next(String partition, LogReader.Limit limit) throws IOException {
        Position from = positions.getOrDefault(partition, Position.START);
        Optional<Chunk> chunk;
        do {
            chunk = reader.read(partition, from, limit);
        } while (chunk.isEmpty() && reader.isFetching(partition, from));
        chunk.ifPresent(cut -> {
            assertThat(cut.from()).isEqualTo(from);
            assertThat(cut.to().offset()).isGreaterThan(from.offset()).isLessThanOrEqualTo(limit.offset());
            positions.put(partition, cut.to());
        });
        return chunk;
    }

    List<T> eventsOf(Chunk chunk) throws IOException {
        var values = new ArrayList<T>();
        try (Events<T> events = log.decode(chunk)) {
            while (events.advance()) {
                values.add(events.value());
            }
        }
        return values;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
