package dev.tallybird.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tallybird.RecordException;
import dev.tallybird.TallybirdException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Steps through the records in a range of a file, or in a copy of that range. */
final class Records implements Closeable {
    static final int MAX_RECORD_BYTES = 16 << 20;
    private static final int FIRST_READ_BYTES = 8 << 10;

    private final String name;
    private final @Nullable OpenFile file;
    private final long rangeEnd;
    private final Dialect dialect;

    private byte[] buffer;
    /** The file offset of the buffer's first byte. */
    private long base;

    private int filled;
    private int start;
    private int end;
    private int next;
    private boolean endIsUnknown;
    private @Nullable Places places;

    Records(OpenFile file, long from, long to, Dialect dialect) {
        this.name = file.name();
        this.file = file;
        this.rangeEnd = to;
        this.dialect = dialect;
        this.buffer = new byte[0];
        this.base = from;
    }

    /** Reads {@code bytes} from {@code index} on, which were copied from the offset {@code from} of a file. */
    Records(String name, long from, byte[] bytes, int index, Dialect dialect) {
        this.name = name;
        this.file = null;
        this.dialect = dialect;
        this.buffer = bytes;
        this.base = from - index;
        this.filled = bytes.length;
        this.rangeEnd = base + filled;
        this.next = index;
    }

    /**
     * Moves to the next record. The last may lack its line end.
     *
     * @throws TallybirdException if the record is too long
     */
    boolean advance() throws IOException {
        start = next;
        while (true) {
            end = Framing.recordEnd(buffer, start, filled, dialect);
            if (end - start > MAX_RECORD_BYTES) {
                endIsUnknown = true;
                throw tooLong();
            }
            // The byte after the line end must be in view, as it may be the LF of a CRLF.
            if (end + 1 < filled) {
                next = end + (buffer[end] == '\r' && buffer[end + 1] == '\n' ? 2 : 1);
                return true;
            }
            if (!fill()) {
                next = filled;
                return start < filled;
            }
        }
    }

    /** The current record without its line end. */
    String text() {
        String text = new String(buffer, start, end - start, UTF_8);
        if (text.indexOf('\uFFFD') >= 0) {
            requireUtf8();
        }
        return text;
    }

    boolean hasLineEnd() {
        return end < next;
    }

    /** The file offset at which the current record's text ends. */
    long textEnd() {
        return base + end;
    }

    /** The file offset of the next record. */
    long nextOffset() {
        return base + next;
    }

    String place() {
        return placeOf(base + start);
    }

    Supplier<String> bookmark() {
        long offset = base + start;
        return () -> placeOf(offset);
    }

    /** Says that the current record may have swallowed others, so it must not be skipped. */
    void doubtEnd() {
        endIsUnknown = true;
    }

    /** The current record with U+FFFD for what is not UTF-8, if reading can go on after it. */
    Optional<String> skip() {
        return endIsUnknown ? Optional.empty() : Optional.of(new String(buffer, start, end - start, UTF_8));
    }

    /** Adds the place to a failure that no engine will see as the current record's. */
    RecordException blame(TallybirdException failure) {
        return new RecordException(place() + ": " + failure.getMessage(), failure);
    }

    /** Closes the file. */
    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private String placeOf(long offset) {
        if (places == null) {
            places = new Places(name);
        }
        return places.at(offset);
    }

    private boolean fill() throws IOException {
        long unread = rangeEnd - (base + filled);
        if (file == null || unread <= 0) {
            return false;
        }
        // Reads start small, as many callers want one record. Doubling bounds the rescans of a long one.
        int kept = filled - start;
        int usual = Math.min(OpenFile.READ_BYTES, Math.max(FIRST_READ_BYTES, 2 * buffer.length));
        int wanted = (int) Math.min(kept + unread, Math.min(MAX_RECORD_BYTES + 2, Math.max(usual, 2 * kept)));
        byte[] target = wanted > buffer.length ? new byte[wanted] : buffer;
        System.arraycopy(buffer, start, target, 0, kept);
        buffer = target;
        base += start;
        start = 0;
        file.read(base + kept, buffer, kept, wanted - kept);
        filled = wanted;
        return true;
    }

    /** Decoding turns every bad byte into U+FFFD, which would make different keys equal. */
    private void requireUtf8() {
        try {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(buffer, start, end - start));
        } catch (CharacterCodingException e) {
            throw new TallybirdException("the text is not valid UTF-8; save the file as UTF-8", e);
        }
    }

    private TallybirdException tooLong() {
        String problem = " is longer than the limit of " + (MAX_RECORD_BYTES >> 20) + " MiB";
        return new TallybirdException(
                dialect.isLines() ? "the line" + problem : "the row" + problem + "; is a quote never closed?");
    }
}
