package dev.tallybird.files;

import dev.tallybird.TallybirdException;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codec;
import dev.tallybird.source.Events;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;

/** The records in a range of whole frames. */
final class TimedEvents<T> implements Events<T> {
    private final FileBytes file;
    private final long end;
    private final Codec<T> codec;
    private final ByteReader rest = new ByteReader();
    private final ByteReader current = new ByteReader();

    private byte[] records = new byte[0];
    private long nextFrame;
    private long offset;
    private long time;
    private int valueStart;
    private int valueLength;
    private boolean standsOnRecord;

    TimedEvents(FileBytes file, long start, long end, Codec<T> codec) {
        this.file = file;
        this.nextFrame = start;
        this.end = end;
        this.codec = codec;
    }

    @Override
    public boolean advance() throws IOException {
        standsOnRecord = false;
        if (rest.remaining() == 0) {
            if (nextFrame == end) {
                return false;
            }
            offset = nextFrame;
            Frame frame = Frame.at(file, nextFrame, end);
            records = frame.records(file, nextFrame);
            rest.reset(records, 0, records.length);
            nextFrame += frame.size();
        }
        offset = nextFrame - rest.remaining();
        int length = rest.readCount();
        int start = rest.skip(length);
        time = current.reset(records, start, length).readLong();
        valueLength = current.remaining();
        valueStart = start + length - valueLength;
        standsOnRecord = true;
        return true;
    }

    @Override
    public T value() {
        T value = codec.read(current.reset(records, valueStart, valueLength));
        if (current.remaining() > 0) {
            throw new TallybirdException("the codec " + codec.id() + " read less than the whole record");
        }
        return value;
    }

    @Override
    public long time() {
        return time;
    }

    @Override
    public String place() {
        return bookmark().get();
    }

    @Override
    public Supplier<String> bookmark() {
        long marked = offset;
        return () -> file.name() + " at byte " + marked;
    }

    /** Only a record that the codec refuses can be skipped. A damaged frame has lost an unknown number of them. */
    @Override
    public Optional<String> skipBad() {
        return standsOnRecord
                ? Optional.of(HexFormat.of().formatHex(records, valueStart, valueStart + valueLength))
                : Optional.empty();
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
