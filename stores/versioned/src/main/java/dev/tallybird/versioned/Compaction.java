package dev.tallybird.versioned;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.CellCursor;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Rewrites those layers of a version that are due, before it is published. It only adds files.
 *
 * @param fileOf says where a part of some name goes
 */
record Compaction(Directory directory, StoreSchema<?, ?> schema, UnaryOperator<String> fileOf) {
    // A sweep then pays for itself with the space that it frees.
    private static final double EXPIRED_SHARE_TO_SWEEP = 0.25;
    private static final long BYTES_WORTH_A_THREAD = 2 << 20;
    private static final long BYTES_FOR_ONE_PART = 1 << 30;

    /** A manifest from which reads get the same as from {@code draft}. */
    Manifest apply(Manifest draft) throws IOException {
        List<Long> sizes = draft.layers().stream().map(Manifest::sizeOf).toList();
        int firstToMerge = Tiers.firstToMerge(sizes);
        if (firstToMerge == sizes.size() && !schema.expires()) {
            return draft;
        }
        Predicate<CellCursor> expired =
                expiredAt(schema, draft.progress().covered().end());
        // Each version looks at other pages, so what one sample misses a later one finds.
        var sample = new PageSample(new SplittableRandom(draft.number()));
        var layers = new ArrayList<List<Manifest.Part>>();
        var open = new OpenVersion(directory, draft, null);
        try {
            var merge = new LayerMerge(directory, schema.semigroup(), expired);
            for (int layer = 0; layer < firstToMerge; layer++) {
                List<PartFile> parts = open.layers().get(layer);
                boolean sweeps = schema.expires() && sample.shareOf(parts, expired) >= EXPIRED_SHARE_TO_SWEEP;
                layers.add(
                        sweeps
                                ? merge.write(List.of(parts), filesFor(layer, sizes.subList(layer, layer + 1)))
                                : draft.layers().get(layer));
            }
            if (firstToMerge < sizes.size()) {
                layers.add(merge.write(
                        open.layers().subList(firstToMerge, sizes.size()),
                        filesFor(firstToMerge, sizes.subList(firstToMerge, sizes.size()))));
            }
        } finally {
            open.release();
        }
        layers.removeIf(List::isEmpty);
        return new Manifest(draft.number(), draft.signature(), Instant.now(), layers, draft.progress());
    }

    private List<String> filesFor(int layer, List<Long> inputSizes) {
        long bytes = inputSizes.stream().mapToLong(Long::longValue).sum();
        long parts = Math.max(
                1 + bytes / BYTES_FOR_ONE_PART,
                Math.min(bytes / BYTES_WORTH_A_THREAD, Runtime.getRuntime().availableProcessors()));
        var files = new ArrayList<String>();
        for (int place = 0; place < parts; place++) {
            files.add(fileOf.apply("merged-" + layer + "-" + place));
        }
        return files;
    }

    private static <K> Predicate<CellCursor> expiredAt(StoreSchema<K, ?> schema, long time) {
        return schema.expires()
                ? cell -> schema.expiry().hasExpired(schema.keyCodec().decode(cell.copyKey()), time)
                : cell -> false;
    }
}
