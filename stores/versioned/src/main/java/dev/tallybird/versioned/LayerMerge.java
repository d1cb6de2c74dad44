package dev.tallybird.versioned;

import dev.tallybird.algebra.Semigroup;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.cell.KeyBounds;
import dev.tallybird.cell.KeyRouting;
import dev.tallybird.cell.MergedCursor;
import dev.tallybird.cell.TolerantFold;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/** Streams adjacent layers into one, without their expired cells. The new parts are written side by side. */
record LayerMerge(Directory directory, Semigroup<?> semigroup, Predicate<CellCursor> expired) {
    /** Writes a part to each of {@code files}. Returns the parts, or none if no cell is left. */
    List<Manifest.Part> write(List<List<PartFile>> oldestFirst, List<String> files) throws IOException {
        var written = new ArrayList<CompletableFuture<Boolean>>();
        ExecutorService threads =
                Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
        try {
            for (int next = 0; next < files.size(); next++) {
                int place = next;
                written.add(CompletableFuture.supplyAsync(() -> writePart(oldestFirst, files, place), threads));
            }
            // This waits for all even if one fails, so none writes after the run has cleaned up.
            CompletableFuture.allOf(written.toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof UncheckedIOException failure) {
                throw failure.getCause();
            }
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        } finally {
            threads.shutdown();
        }
        return written.stream().anyMatch(CompletableFuture::join) ? Manifest.layerOf(directory, files) : List.of();
    }

    /** Says whether the part has any cell. */
    private boolean writePart(List<List<PartFile>> oldestFirst, List<String> files, int place) {
        try (CellCursor cells = new TolerantFold(cellsAround(oldestFirst, place, files.size()), semigroup);
                var part = new PartFileWriter(directory, files.get(place))) {
            boolean hasCells = false;
            while (cells.advance()) {
                if (KeyRouting.placeOf(cells, files.size()) == place && !expired.test(cells)) {
                    part.append(cells);
                    hasCells = true;
                }
            }
            part.finish();
            return hasCells;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The cells of every part that can hold a key of one of {@code count} places. */
    private static CellCursor cellsAround(List<List<PartFile>> oldestFirst, int place, int count) throws IOException {
        var parts = new ArrayList<CellCursor>();
        for (List<PartFile> layer : oldestFirst) {
            for (int from = 0; from < layer.size(); from++) {
                if (KeyRouting.overlap(from, layer.size(), place, count)) {
                    parts.add(layer.get(from).scan(KeyBounds.ALL));
                }
            }
        }
        return MergedCursor.of(parts);
    }
}
