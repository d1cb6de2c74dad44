package dev.tallybird.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.function.Fn;
import dev.tallybird.sink.Sink;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.time.Batcher;
import java.util.Optional;

/** A directory of lines. A cell's value is a line with its line end. */
record TextSink<T>(String directory, Batcher batcher, Fn<? super T, String> format) implements Sink<T> {
    @Override
    public String describe() {
        return directory;
    }

    @Override
    public void encode(T record, long time, ByteWriter out) {
        String line = format.apply(record);
        if (line.indexOf('\n') >= 0 || line.indexOf('\r') >= 0) {
            throw new TallybirdException("a record for " + directory + " holds a line break, but must be one line");
        }
        out.writeBytes(line.getBytes(UTF_8));
        out.writeByte('\n');
    }

    @Override
    public Optional<BatchTarget> batchTarget() {
        return Optional.of(new RunDirectories(directory, new LinePacking()));
    }

    @Override
    public Optional<OnlineTarget> onlineTarget() {
        return Optional.of(new LiveTarget(directory, new LinePacking()));
    }
}
