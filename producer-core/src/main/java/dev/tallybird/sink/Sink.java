package dev.tallybird.sink;

import dev.tallybird.codec.ByteWriter;
import dev.tallybird.target.BatchTarget;
import dev.tallybird.target.OnlineTarget;
import dev.tallybird.time.Batcher;
import java.io.Serializable;
import java.util.Optional;

/**
 * An engine-neutral description of a place for records. Equal sinks are one output of a job. A platform's {@code plan}
 * checks that the sink offers what it needs; the memory platform needs nothing.
 */
public interface Sink<T> extends Serializable {
    /** Says where the records go, for plans and errors. */
    String describe();

    /** Writes the bytes that the targets will get as a cell's value. The cell's tag is the time. */
    void encode(T record, long time, ByteWriter out);

    /** The steps in which batch runs advance. */
    default Batcher batcher() {
        return Batcher.single();
    }

    default Optional<BatchTarget> batchTarget() {
        return Optional.empty();
    }

    /** A target with one shard. */
    default Optional<OnlineTarget> onlineTarget() {
        return Optional.empty();
    }

    /** A sink for unit tests, which only the memory platform accepts. */
    static <T> Sink<T> inMemory(String name) {
        return new MemorySink<>(name);
    }
}
