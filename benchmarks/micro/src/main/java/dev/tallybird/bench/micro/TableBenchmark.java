package dev.tallybird.bench.micro;

import dev.tallybird.StoreSchema;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.internal.table.CellTable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Filling a table and reading it back, with keys that do and do not fit the processor's cache. */
public class TableBenchmark extends Settings {

    @Param({"1000", "500000"})
    public int keys;

    private List<String> words = List.of();
    private List<Long> numbers = List.of();

    @Setup
    public void draw() {
        words = words(keys);
        numbers = numbers(keys);
    }

    @Benchmark
    public CellCursor addWords() {
        return fill(WORD_COUNTS, words).cells();
    }

    @Benchmark
    public CellCursor addAndSortWords() {
        return fill(WORD_COUNTS, words).sortedCells();
    }

    @Benchmark
    public CellCursor addLongs() {
        return fill(LONG_SUMS, numbers).cells();
    }

    /** What a user would write by hand. It gains from each string's cached hash, which a parsed word would lack. */
    @Benchmark
    public Map<String, long[]> addWordsToHashMap() {
        Map<String, long[]> counts = new HashMap<>();
        for (String word : words) {
            counts.computeIfAbsent(word, absent -> new long[1])[0]++;
        }
        return counts;
    }

    private static <K> CellTable<K, Long> fill(StoreSchema<K, Long> schema, List<K> keys) {
        var table = new CellTable<>(schema, ROOMY);
        for (K key : keys) {
            table.add(key, 0, 1L);
        }
        return table;
    }
}
