package dev.tallybird.internal.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import dev.tallybird.TallybirdException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.cell.CellCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codec;
import dev.tallybird.time.Batcher;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CellTableTest {
    private static final TableLimits ROOMY = new TableLimits(Integer.MAX_VALUE, 1 << 30);
    private static final long[] TAGS = {0, -1, 1, Long.MIN_VALUE, Long.MAX_VALUE, -(1L << 40), 255, 256};

    static IntStream seeds() {
        return IntStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void addsInOrderAsATreeMapDoes(int seed) {
        compareWithTreeMap(seed, Monoids.concatenation(), String::concat, i -> i + ",");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void addsPrimitivesAsATreeMapDoes(int seed) {
        compareWithTreeMap(seed, Monoids.longSum(), Long::sum, i -> 31L * i - 1000);
    }

    @Test
    void aKeyMayHaveNoBytes() {
        CellTable<String, String> table = table(Monoids.concatenation(), ROOMY);
        table.add("", 1, "a");
        table.add("", -1, "b");
        table.add("", 1, "c");

        assertThat(read(table.sortedCells(), Monoids.concatenation()))
                .containsExactly(Map.entry(new Cell("", -1), "b"), Map.entry(new Cell("", 1), "ac"));
    }

    @Test
    void stepsAsideAfterAFillWithoutRepeatsAndComesBack() {
        CellTable<String, String> table = table(Monoids.concatenation(), ROOMY);
        for (int i = 0; i < 10_000; i++) {
            table.add(hex(i), 0, "x");
        }
        var cellsPerFill = new ArrayList<Integer>();
        for (int fill = 0; fill < 20; fill++) {
            table.clear();
            table.add("02", 0, "a");
            table.add("01", 0, "b");
            table.addBlock(block(Monoids.concatenation(), List.of(Map.entry(new Cell("02", 0), "c"))));
            table.add("02", 0, "d");

            cellsPerFill.add(read(table.cells(), Monoids.concatenation()).size());
            assertThat(read(table.sortedCells(), Monoids.concatenation()))
                    .containsExactly(Map.entry(new Cell("01", 0), "b"), Map.entry(new Cell("02", 0), "acd"));
        }

        assertThat(cellsPerFill).startsWith(4).endsWith(2);
    }

    @Test
    void staysExactWhenItStepsAsideInTheMiddleOfAFill() {
        CellTable<String, String> table = table(Monoids.concatenation(), ROOMY);
        var expected = new TreeMap<Cell, String>(Cell.ORDER);
        for (int i = 0; i < 310_000; i++) {
            var cell = new Cell(hex(i % 300_000 * 0x9E3779B1), 0);
            String value = i < 300_000 ? "first" : "second";
            table.add(cell.key(), cell.tag(), value);
            expected.merge(cell, value, String::concat);
        }

        assertThat(read(table.cells(), Monoids.concatenation()).size()).isGreaterThan(expected.size());
        assertThat(read(table.sortedCells(), Monoids.concatenation())).isEqualTo(List.copyOf(expected.entrySet()));
    }

    @Test
    void isFullAtExactlyItsKeyLimit() {
        for (int limit : new int[] {1, 2, 255, 256, 257, 1000}) {
            CellTable<String, Long> table = table(Monoids.longSum(), new TableLimits(limit, 1 << 30));
            for (int key = 1; key < limit; key++) {
                assertThat(table.add(hex(key), 0, 1L)).isFalse();
                assertThat(table.add(hex(key), 0, 1L)).isFalse();
            }

            assertThat(table.add(hex(limit), 0, 1L)).as("limit %d", limit).isTrue();
            table.clear();
            assertThat(table.isFull()).isFalse();
        }
    }

    @Test
    void longKeysFillItByBytes() {
        CellTable<String, Long> table = table(Monoids.longSum(), new TableLimits(Integer.MAX_VALUE, 1 << 20));

        assertThat(IntStream.range(0, 1 << 10).anyMatch(i -> table.add("00".repeat(1020) + hex(i), 0, 1L)))
                .isTrue();
    }

    @Test
    void largeValuesFillItByBytes() {
        CellTable<String, String> table = table(Monoids.concatenation(), new TableLimits(Integer.MAX_VALUE, 1 << 20));

        assertThat(IntStream.range(0, 1 << 12).anyMatch(i -> table.add(hex(i % 500), 0, "x".repeat(1 << 10))))
                .isTrue();
    }

    @Test
    void refusesAKeyOverTheLimit() {
        CellTable<String, Long> table = table(Monoids.longSum(), ROOMY);
        table.add("00".repeat(StoreSchema.MAX_KEY_BYTES), 0, 1L);

        assertThatThrownBy(() -> table.add("00".repeat(StoreSchema.MAX_KEY_BYTES + 1), 0, 1L))
                .isInstanceOf(TallybirdException.class)
                .hasMessageContaining("over the limit");
    }

    @Test
    void anOverflowNamesItsKeyAndClearingRecovers() {
        CellTable<String, Long> table = table(Monoids.longSum(), ROOMY);
        table.add("ab", 0, Long.MAX_VALUE);
        table.add("ab", 0, 1L);

        assertThatThrownBy(table::cells).isInstanceOf(SumException.class).hasMessageContaining("key ab");
        table.clear();
        table.add("ab", 0, 5L);
        assertThat(read(table.cells(), Monoids.longSum())).containsExactly(Map.entry(new Cell("ab", 0), 5L));
    }

    private static <V> void compareWithTreeMap(
            int seed, Semigroup<V> semigroup, BinaryOperator<V> plus, IntFunction<V> values) {
        var random = new SplittableRandom(seed);
        CellTable<String, V> table = table(semigroup, ROOMY);
        for (int fill = 0; fill < 4; fill++) {
            List<String> keys = randomKeys(random);
            int tags = 1 + random.nextInt(TAGS.length);
            var expected = new TreeMap<Cell, V>(Cell.ORDER);
            for (int added = 0, total = random.nextInt(8000); added < total; ) {
                var some = new ArrayList<Map.Entry<Cell, V>>();
                for (int left = random.nextInt(600); left > 0; left--) {
                    var cell = new Cell(keys.get(random.nextInt(keys.size())), TAGS[random.nextInt(tags)]);
                    some.add(Map.entry(cell, values.apply(added++)));
                }
                some.forEach(entry -> expected.merge(entry.getKey(), entry.getValue(), plus));
                if (random.nextBoolean()) {
                    table.addBlock(block(semigroup, some));
                } else {
                    some.forEach(entry ->
                            table.add(entry.getKey().key(), entry.getKey().tag(), entry.getValue()));
                }
            }

            var listed = new TreeMap<Cell, V>(Cell.ORDER);
            read(table.cells(), semigroup).forEach(entry -> listed.merge(entry.getKey(), entry.getValue(), plus));
            assertThat(listed).isEqualTo(expected);
            assertThat(read(table.sortedCells(), semigroup)).isEqualTo(List.copyOf(expected.entrySet()));
            table.clear();
        }
    }

    /** Keys that share long prefixes. A terminator delimits each, and may end in zeros, as the padding does. */
    private static List<String> randomKeys(SplittableRandom random) {
        List<String> bytes = List.of("00", "00", "01", "7f", "80", "ff");
        var keys = new ArrayList<>(List.of("", "00", "ff".repeat(8), "80".repeat(300)));
        for (int left = 1 << random.nextInt(13); left > 0; left--) {
            String other = keys.get(random.nextInt(keys.size()));
            var key = new StringBuilder(other.substring(0, 2 * random.nextInt(other.length() / 2 + 1)));
            random.ints(random.nextInt(12), 0, bytes.size()).forEach(i -> key.append(bytes.get(i)));
            keys.add(key.toString());
        }
        return keys.stream()
                .map(key -> key + "fe" + "00".repeat(key.length() % 3))
                .toList();
    }

    private static <V> CellTable<String, V> table(Semigroup<V> semigroup, TableLimits limits) {
        return new CellTable<>(StoreSchema.of("test", new BareHex(), semigroup, Batcher.single()), limits);
    }

    private static <V> byte[] block(Semigroup<V> semigroup, List<Map.Entry<Cell, V>> cells) {
        var block = new ByteWriter();
        cells.forEach(cell -> {
            byte[] key = HexFormat.of().parseHex(cell.getKey().key());
            byte[] value = semigroup.codec().encode(cell.getValue());
            block.writeLong(key.length);
            block.writeBytes(key);
            block.writeLong(cell.getKey().tag());
            block.writeLong(value.length);
            block.writeBytes(value);
        });
        return block.toByteArray();
    }

    private static <V> List<Map.Entry<Cell, V>> read(CellCursor cells, Semigroup<V> semigroup) {
        var all = new ArrayList<Map.Entry<Cell, V>>();
        while (cells.advance()) {
            all.add(Map.entry(
                    new Cell(HexFormat.of().formatHex(cells.copyKey()), cells.tag()),
                    semigroup.codec().read(cells.value(new ByteReader()))));
        }
        return all;
    }

    private static String hex(int number) {
        return HexFormat.of().toHexDigits(number);
    }

    /** Hexadecimal text sorts as its unsigned bytes do. */
    private record Cell(String key, long tag) {
        static final Comparator<Cell> ORDER = Comparator.comparing(Cell::key).thenComparingLong(Cell::tag);
    }

    /** Lets a test choose every byte. No key in one table may be a prefix of another, as with any codec. */
    private record BareHex() implements Codec<String> {
        @Override
        public String id() {
            return "bare-hex";
        }

        @Override
        public void write(String value, ByteWriter out) {
            out.writeBytes(HexFormat.of().parseHex(value));
        }

        @Override
        public String read(ByteReader in) {
            return HexFormat.of().formatHex(in.readBytes(in.remaining()));
        }
    }
}
