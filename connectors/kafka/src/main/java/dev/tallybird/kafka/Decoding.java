package dev.tallybird.kafka;

import dev.tallybird.Counter;
import dev.tallybird.source.Events;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** Turns raw records into events, whether they come from a chunk, a bounded read or an archive. Thread-safe. */
final class Decoding<T> implements Serializable {
    final KafkaTopic topic;
    final TopicFormat<T> format;
    private final Pool<Function<RecordCursor, T>> parsers = new Pool<>();

    Decoding(KafkaTopic topic, TopicFormat<T> format) {
        this.topic = topic;
        this.format = format;
    }

    Events<T> events(Blocks blocks) {
        return new Decoded(blocks);
    }

    private final class Decoded implements Events<T> {
        private final Function<RecordCursor, T> parser = parsers.take(() -> format.newParser(topic));
        private final Counter tombstones = new Counter("tombstones in " + topic.name());
        private final RecordCursor record = new RecordCursor();
        private final Blocks blocks;
        private @Nullable T event;
        private boolean standsOnRecord;
        private boolean closed;

        Decoded(Blocks blocks) {
            this.blocks = blocks;
        }

        @Override
        public boolean advance() throws IOException {
            standsOnRecord = false;
            event = null;
            while (!standsOnRecord) {
                if (!record.advance()) {
                    byte[] block = blocks.next();
                    if (block == null) {
                        return false;
                    }
                    record.reset(block, 0, block.length);
                } else if (record.valueLength < 0 && !format.seesTombstones()) {
                    tombstones.increment();
                } else {
                    standsOnRecord = true;
                }
            }
            return true;
        }

        @Override
        public T value() {
            if (event == null) {
                try {
                    event = parser.apply(record);
                } catch (RetriableException e) {
                    // A deserializer that cannot reach its schema registry has not found a bad record.
                    throw new UncheckedIOException(Failures.retriedOrThrown(topic, e));
                }
            }
            return event;
        }

        @Override
        public long time() {
            return format.timeOf(value(), record.timestamp);
        }

        @Override
        public String place() {
            return standsOnRecord ? bookmark().get() : topic.name();
        }

        @Override
        public Supplier<String> bookmark() {
            int partition = record.partition;
            long offset = record.offset;
            return () -> topic.partition(partition) + "@" + offset;
        }

        @Override
        public Optional<String> skipBad() {
            return standsOnRecord ? Optional.of(record.valueText()) : Optional.empty();
        }

        @Override
        public void close() throws IOException {
            if (!closed) {
                closed = true;
                parsers.giveBack(parser);
                blocks.close();
            }
        }
    }
}
