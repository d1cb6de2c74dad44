package dev.tallybird.versioned;

import dev.tallybird.cell.BlockCursor;
import dev.tallybird.cell.CellCursor;
import java.io.IOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;

/** Judges a layer by a few of its pages: those at one random byte in each of some equal stretches. */
record PageSample(SplittableRandom random) {
    private static final int STRETCHES = 32;

    /** Roughly the share of the layer's bytes that are in cells which meet {@code condition}. */
    double shareOf(List<PartFile> layer, Predicate<CellCursor> condition) throws IOException {
        long total = 0;
        for (PartFile part : layer) {
            total += part.index().cellBytes();
        }
        double sum = 0;
        int stretch = 0;
        long position = positionIn(stretch, total);
        long partStart = 0;
        for (PartFile part : layer) {
            PartIndex index = part.index();
            int lastPage = -1;
            double share = 0;
            while (stretch < STRETCHES && position < partStart + index.cellBytes()) {
                int page = index.pageAt(position - partStart);
                if (page != lastPage) {
                    share = shareOf(part.page(page), condition);
                    lastPage = page;
                }
                sum += share;
                position = positionIn(++stretch, total);
            }
            partStart += index.cellBytes();
        }
        return sum / STRETCHES;
    }

    private static double shareOf(byte[] page, Predicate<CellCursor> condition) {
        int meeting = 0;
        int start = 0;
        for (var cells = new BlockCursor(page); cells.advance(); ) {
            int end = cells.valueOffset() + cells.valueLength();
            if (condition.test(cells)) {
                meeting += end - start;
            }
            start = end;
        }
        return (double) meeting / page.length;
    }

    private long positionIn(int stretch, long total) {
        return (long) ((stretch + random.nextDouble()) * (double) total / STRETCHES);
    }
}
