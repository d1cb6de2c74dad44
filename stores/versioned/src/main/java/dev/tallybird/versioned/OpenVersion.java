package dev.tallybird.versioned;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.cell.MergedCursor;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.store.OfflineReader;
import dev.tallybird.time.DateRange;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A version with all its parts open, until its reader and every lease have let go. Thread-safe. */
final class OpenVersion {
    private final Manifest manifest;
    private final Map<String, PartFile> files = new HashMap<>();
    private final List<List<PartFile>> layers = new ArrayList<>();
    private final AtomicInteger holders = new AtomicInteger(1);

    /** Opens the parts, sharing those that {@code earlier} has open, with their indexes. */
    OpenVersion(Directory directory, Manifest manifest, @Nullable OpenVersion earlier) throws IOException {
        this.manifest = manifest;
        try {
            for (List<Manifest.Part> parts : manifest.layers()) {
                var layer = new ArrayList<PartFile>();
                for (Manifest.Part part : parts) {
                    PartFile shared = earlier == null ? null : earlier.files.get(part.file());
                    PartFile file = shared == null ? new PartFile(directory, part) : shared.retain();
                    files.put(part.file(), file);
                    layer.add(file);
                }
                layers.add(layer);
            }
        } catch (IOException e) {
            release();
            throw e;
        }
    }

    long number() {
        return manifest.number();
    }

    /** Oldest first, each with its parts in the order of their places. */
    List<List<PartFile>> layers() {
        return layers;
    }

    OfflineReader.Version lease() {
        holders.incrementAndGet();
        return new Lease();
    }

    void release() throws IOException {
        if (holders.decrementAndGet() == 0) {
            for (PartFile file : files.values()) {
                file.release();
            }
        }
    }

    private final class Lease implements OfflineReader.Version {
        private final AtomicBoolean closed = new AtomicBoolean();
        private final Map<PartFile, PartFinder> finders = new HashMap<>();

        @Override
        public long number() {
            return manifest.number();
        }

        @Override
        public DateRange covered() {
            return manifest.progress().covered();
        }

        @Override
        public Instant publishedAt() {
            return manifest.publishedAt();
        }

        @Override
        public synchronized CellCursor find(byte[] key) throws IOException {
            byte[] kept = key.clone();
            var found = new ByteWriter();
            for (List<PartFile> layer : layers) {
                finderOf(layer.get(KeyRouting.placeOf(key, layer.size()))).find(kept, found);
            }
            return new BlockCursor(found.array(), 0, found.size());
        }

        @Override
        public CellCursor scan(KeyBounds bounds) throws IOException {
            var parts = new ArrayList<CellCursor>();
            for (List<PartFile> layer : layers) {
                for (PartFile file : layer) {
                    parts.add(file.scan(bounds));
                }
            }
            return MergedCursor.of(parts);
        }

        @Override
        public void close() throws IOException {
            if (!closed.getAndSet(true)) {
                release();
            }
        }

        private PartFinder finderOf(PartFile file) throws IOException {
            PartFinder finder = finders.get(file);
            if (finder == null) {
                finder = new PartFinder(file);
                finders.put(file, finder);
            }
            return finder;
        }
    }
}
