package dev.tallybird.testkit;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Makes the random input of one graph. Times cluster on and beside the edges of batches and windows, around 1970's start. */
final class Feeds {
    static final long GRID = 30 * Fixtures.MINUTE;

    private final SplittableRandom random;
    private final String prefix;
    private int made;

    Feeds(SplittableRandom random, String prefix) {
        this.random = random;
        this.prefix = prefix;
    }

    /** How events lie in files. */
    enum Layout {
        /** One file, in time order. */
        ONE_FILE,
        /** Each key in one file, in time order. */
        BY_KEY,
        /** As {@link #BY_KEY}, and no two events share a time. */
        DISTINCT_TIMES,
        SCATTERED
    }

    /** Events that arrive over the stages, some of them late, and some unreadable if {@code flawed}. */
    Feed events(Layout layout, boolean flawed) {
        return feed(layout, flawed, Graph.STAGES, key -> random.nextLong(-9, 30));
    }

    /** Updates, of which some are 0. Those of a {@code unique} key are all the same. */
    Feed updates(Layout layout, int stages, boolean unique) {
        int salt = random.nextInt();
        return feed(layout, false, stages, key -> unique ? 1 + Formulas.key(key, salt) : random.nextLong(5));
    }

    private Feed feed(Layout layout, boolean flawed, int stages, UnaryOperator<Long> valueOfKey) {
        LongStream times = LongStream.generate(
                        () -> random.nextLong(-4, 7) * GRID + random.nextInt(-1, 2) * random.nextLong(3))
                .limit(random.nextInt(20) == 0 ? 0 : random.nextInt(4, 40));
        if (layout == Layout.DISTINCT_TIMES) {
            times = times.distinct();
        }
        int fileCount = layout == Layout.ONE_FILE ? 1 : random.nextInt(1, 5);
        List<List<Feed.Entry>> files = Stream.<List<Feed.Entry>>generate(ArrayList::new)
                .limit(fileCount)
                .toList();
        int[] reached = IntStream.generate(() -> random.nextBoolean() ? 0 : random.nextInt(stages))
                .limit(fileCount)
                .toArray();
        boolean grows = random.nextBoolean();
        for (long time : (layout == Layout.SCATTERED ? times : times.sorted()).toArray()) {
            long key = random.nextInt(Formulas.KEYS - 1);
            int file = layout == Layout.SCATTERED ? random.nextInt(fileCount) : (int) key % fileCount;
            if (grows && reached[file] < stages - 1 && random.nextInt(6) == 0) {
                reached[file]++;
            }
            files.get(file)
                    .add(new Feed.Entry(
                            time, key, valueOfKey.apply(key), reached[file], !flawed || random.nextInt(12) != 0));
        }
        return new Feed(prefix + "feed" + made++, files, random.nextBoolean() ? 100 : random.nextInt(3, 12));
    }
}
