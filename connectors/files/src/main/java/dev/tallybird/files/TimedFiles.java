package dev.tallybird.files;

import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.sink.Sink;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Log;
import dev.tallybird.source.Source;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.time.Batcher;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A local directory that one job writes as a sink and others read as a source. Each record keeps its event time.
 *
 * <p>The layers stay apart. A batch run reads what the writer's batch runs have published, and advances no further than
 * they have. A topology follows what the writer's topology has committed.
 */
public final class TimedFiles<T> implements Sink<T>, Source<T> {
    private final RunDirectories runs;
    private final Batcher batcher;
    private final Codec<T> codec;

    private TimedFiles(String directory, Batcher batcher, Codec<T> codec) {
        this.runs = new RunDirectories(directory, new TimedPacking(codec.id(), batcher.id()));
        this.batcher = batcher;
        this.codec = codec;
    }

    /**
     * Describes a directory, without touching it. The directory records the batcher and the codec, and refuses others.
     *
     * @param batcher the steps in which the writer's batch runs advance
     */
    public static <T> TimedFiles<T> at(Path directory, Batcher batcher, Codec<T> codec) {
        return new TimedFiles<>(directory.toAbsolutePath().normalize().toString(), batcher, codec);
    }

    @Override
    public String describe() {
        return runs.directory();
    }

    @Override
    public Batcher batcher() {
        return batcher;
    }

    @Override
    public void encode(T record, long time, ByteWriter out) {
        out.writeLong(time);
        codec.write(record, out);
    }

    @Override
    public Optional<BatchTarget> batchTarget() {
        return Optional.of(runs);
    }

    @Override
    public Optional<OnlineTarget> onlineTarget() {
        return Optional.of(new LiveTarget(runs.directory(), runs.packing()));
    }

    @Override
    public Optional<Archive<T>> archive() {
        return Optional.of(new TimedArchive<>(runs, codec));
    }

    @Override
    public Optional<Log<T>> log() {
        return Optional.of(new TimedLog<>(runs.directory(), runs.packing(), codec));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TimedFiles<?> files && runs.equals(files.runs);
    }

    @Override
    public int hashCode() {
        return runs.hashCode();
    }

    @Override
    public String toString() {
        return describe();
    }
}
