package dev.tallybird.files;

import dev.tallybird.codec.Codec;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import java.nio.file.Path;

/** What a topology has committed to timed files. A chunk's payload is whole frames. */
record TimedLog<T>(String directory, Packing packing, Codec<T> codec) implements Log<T> {
    @Override
    public LogReader openReader() {
        return new TimedLogReader(Path.of(directory), packing);
    }

    @Override
    public Events<T> decode(Chunk chunk) {
        long start = chunk.from().offset();
        String name = LiveFile.dataPath(Path.of(directory), packing).toString();
        return new TimedEvents<>(
                FileBytes.copied(name, start, chunk.payload()),
                start,
                chunk.to().offset(),
                codec);
    }
}
