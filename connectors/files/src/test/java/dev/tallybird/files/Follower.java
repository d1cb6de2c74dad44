package dev.tallybird.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tallybird.source.Chunk;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import dev.tallybird.source.Position;
import dev.tallybird.source.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Follows a log and keeps positions, as a topology does. */
final class Follower<T> {
    final Map<String, Position> positions = new TreeMap<>();
    final List<Chunk> chunks = new ArrayList<>();
    final Log<T> log;
    LogReader reader;

    Follower(Source<T> source) throws IOException {
        log = source.log().orElseThrow();
        reader = log.openReader();
    }

    void restart() throws IOException {
        reader.close();
        reader = log.openReader();
    }

    List<T> poll() throws IOException {
        return poll(1 << 16, false);
    }

    List<T> drain() throws IOException {
        return poll(1 << 16, true);
    }

    List<T> poll(int bytes, boolean draining) throws IOException {
        var values = new ArrayList<T>();
        var limit = new LogReader.Limit(Long.MAX_VALUE, bytes, draining);
        for (String partition : reader.partitions(positions)) {
            positions.putIfAbsent(partition, Position.START);
            Optional<Chunk> next = reader.read(partition, positions.get(partition), limit);
            while (next.isPresent()) {
                Chunk chunk = next.get();
                assertThat(chunk.to().offset()).isGreaterThan(chunk.from().offset());
                Reading.collect(log.decode(chunk), values);
                chunks.add(chunk);
                positions.put(partition, chunk.to());
                next = reader.read(partition, chunk.to(), limit);
            }
        }
        return values;
    }
}
