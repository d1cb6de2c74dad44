package dev.tallybird.files;

import static java.util.Objects.requireNonNull;

import dev.tallybird.TallybirdException;
import dev.tallybird.source.Archive;
import dev.tallybird.source.Events;
import dev.tallybird.source.Input;
import dev.tallybird.source.Split;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Files as they stand. Splits are byte ranges that start and end between records. */
record FileArchive<T>(Location location, Format<T> format) implements Archive<T> {
    @Override
    public Offer offer(DateRange wanted) throws IOException {
        var inputs = new ArrayList<Input>();
        boolean readable = false;
        for (ListedFile listed : location.list()) {
            try (var file = new OpenFile(listed.path())) {
                readable |= format.inspect(file, listed.size(), true).isPresent();
            }
            inputs.add(new Input(listed.path().toString(), listed.size(), listed.stamp()));
        }
        if (inputs.isEmpty()) {
            throw location.nothingThere();
        }
        if (!readable) {
            // A failed export leaves this. Taken for a table with no rows, it would erase what was counted before.
            throw new TallybirdException(location + " is empty: a table needs at least its header");
        }
        return new Offer(wanted, List.copyOf(inputs));
    }

    @Override
    public String fingerprint(Input input, long length) throws IOException {
        return requireNonNull(
                fingerprints(input, new TreeSet<>(List.of(length))).get(length));
    }

    @Override
    public Map<Long, String> fingerprints(Input input, SortedSet<Long> lengths) throws IOException {
        // Two polynomials give 64 bits, and the processor computes both.
        var first = new CRC32C();
        var second = new CRC32();
        var found = new HashMap<Long, String>();
        byte[] buffer = new byte[(int) Math.min(OpenFile.READ_BYTES, lengths.isEmpty() ? 0 : lengths.last())];
        try (var file = new OpenFile(Path.of(input.name()))) {
            long offset = 0;
            for (long length : lengths) {
                while (offset < length) {
                    int count = (int) Math.min(buffer.length, length - offset);
                    file.read(offset, buffer, 0, count);
                    first.update(buffer, 0, count);
                    second.update(buffer, 0, count);
                    offset += count;
                }
                found.put(length, HexFormat.of().toHexDigits(first.getValue() << 32 | second.getValue()));
            }
        }
        return found;
    }

    @Override
    public List<Split> split(Input input, long targetSize) throws IOException {
        var splits = new ArrayList<Split>();
        try (var file = new OpenFile(Path.of(input.name()))) {
            Optional<Layout> layout = format.inspect(file, input.size(), true);
            long start = 0;
            do {
                long end = layout.isEmpty()
                        ? input.size()
                        : layout.get()
                                .cut(
                                        file,
                                        layout.get().resume(file, start, input.size()),
                                        targetSize,
                                        input.size(),
                                        true);
                splits.add(new Split(input, start, end));
                start = end;
            } while (start < input.size());
        }
        return splits;
    }

    @Override
    public Events<T> open(Split split) throws IOException {
        var file = new OpenFile(Path.of(split.input().name()));
        try {
            Optional<Layout> found = format.inspect(file, split.input().size(), true);
            if (found.isEmpty()) {
                return new NoEvents<>(new Records(file, 0, 0, Dialect.LINES));
            }
            Layout layout = found.get();
            long start = layout.resume(file, split.start(), split.end());
            return format.events(layout, new Records(file, start, split.end(), layout.dialect()));
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private static final class NoEvents<T> extends RecordEvents<T> {
        NoEvents(Records records) {
            super(records);
        }

        @Override
        public boolean advance() {
            return false;
        }

        @Override
        public T value() {
            throw new IllegalStateException("there is no current event");
        }

        @Override
        public long time() {
            throw new IllegalStateException("there is no current event");
        }
    }
}
