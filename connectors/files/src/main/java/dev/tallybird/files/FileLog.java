package dev.tallybird.files;

import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.source.Chunk;
import dev.tallybird.source.Events;
import dev.tallybird.source.Log;
import dev.tallybird.source.LogReader;
import java.io.IOException;
import java.util.Arrays;

/** Files as they grow. A chunk's payload holds the file's name and layout, and then the bytes of its records. */
record FileLog<T>(Location location, Format<T> format) implements Log<T> {
    @Override
    public LogReader openReader() {
        return new FileLogReader(location, format);
    }

    static byte[] payload(OpenFile file, Layout layout, long start, long end) throws IOException {
        var preamble = new ByteWriter();
        preamble.writeString(file.name());
        preamble.writeLong(start);
        preamble.writeLong(layout.bodyStart());
        preamble.writeByte(layout.dialect().separator());
        preamble.writeByte(layout.dialect().padded() ? 1 : 0);
        preamble.writeString(layout.header());
        int length = Math.toIntExact(end - start);
        byte[] payload = Arrays.copyOf(preamble.toByteArray(), preamble.size() + length);
        file.read(start, payload, preamble.size(), length);
        return payload;
    }

    @Override
    public Events<T> decode(Chunk chunk) {
        byte[] payload = chunk.payload();
        var in = new ByteReader(payload);
        String name = in.readString();
        long start = in.readLong();
        var layout = new Layout(in.readLong(), new Dialect((char) in.readByte(), in.readByte() == 1), in.readString());
        return format.events(
                layout, new Records(name, start, payload, payload.length - in.remaining(), layout.dialect()));
    }
}
