package dev.tallybird.cell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.StoreSchema;
import dev.tallybird.SumException;
import dev.tallybird.algebra.Monoids;
import dev.tallybird.algebra.Semigroup;
import dev.tallybird.codec.ByteWriter;
import dev.tallybird.codec.Codecs;
import dev.tallybird.time.Batcher;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CursorsTest {
    private static final StoreSchema<String, String> SCHEMA =
            StoreSchema.of("words", Codecs.string(), Monoids.concatenation(), Batcher.single());

    private final SplittableRandom random = new SplittableRandom(1);

    @Test
    void theBlockLayoutNeverChanges() {
        var block = new ByteWriter();
        CellCursor cursor = Cell.cursor(List.of(new Cell("ff00", -1, "a")));
        assertThat(cursor.advance()).isTrue();
        cursor.appendTo(block);

        assertThat(HexFormat.of().formatHex(block.toByteArray())).isEqualTo("82ff007f826100");
        assertThatThrownBy(new BlockCursor(block.array(), 0, block.size() - 1)::advance)
                .hasMessageContaining("end early");
    }

    @Test
    void aSeriesOfBlocksReadsAsOne() {
        List<List<Cell>> runs = runs(30);
        Iterator<byte[]> blocks = runs.stream().map(Cell::block).iterator();
        var cursor = new BlockCursor() {
            @Override
            protected boolean loadNextBlock() {
                if (!blocks.hasNext()) {
                    return false;
                }
                byte[] block = blocks.next();
                load(block, 0, block.length);
                return true;
            }
        };

        assertThat(Cell.drain(cursor))
                .isEqualTo(runs.stream().flatMap(List::stream).toList());
    }

    @Test
    void bothMergesAgreeWithAStableSort() {
        for (int round = 0; round < 300; round++) {
            List<List<Cell>> runs = runs(round % 25);
            Iterator<MergedCursor.Run> ascending = IntStream.range(0, runs.size())
                    .boxed()
                    .sorted(Comparator.comparing(
                            rank -> runs.get(rank).stream().findFirst().orElse(new Cell("7f", 0, "")), Cell.ORDER))
                    .map(rank -> new MergedCursor.Run(Cell.cursor(runs.get(rank)), rank))
                    .iterator();
            for (CellCursor merged : List.of(
                    MergedCursor.of(runs.stream().map(Cell::cursor).toList()), MergedCursor.ofAscending(ascending))) {
                assertThat(Cell.drain(merged)).isEqualTo(sorted(runs));
                assertThat(merged.advance()).isFalse();
            }
        }
    }

    @Test
    void anAscendingMergeTakesRunsOnlyAsItReachesThem() {
        var taken = new AtomicLong();
        CellCursor merged = MergedCursor.ofAscending(Stream.generate(taken::incrementAndGet)
                .map(rank -> new MergedCursor.Run(Cell.cursor(List.of(new Cell("00", rank, ""))), rank))
                .iterator());
        for (long tag = 1; tag < 50; tag++) {
            assertThat(merged.advance()).isTrue();
            assertThat(merged.tag()).isEqualTo(tag);
            assertThat(taken.get()).isLessThanOrEqualTo(tag + 1);
        }
    }

    @Test
    void foldsAgreeWithGrouping() {
        for (int round = 0; round < 100; round++) {
            List<Cell> cells = sorted(runs(round % 25));

            assertThat(Cell.drain(FoldedCursor.byKey(Cell.cursor(cells), SCHEMA)))
                    .isEqualTo(grouped(cells, false));
            assertThat(Cell.drain(FoldedCursor.byKeyAndTag(Cell.cursor(cells), SCHEMA)))
                    .isEqualTo(grouped(cells, true));
        }
    }

    @Test
    void aFailedFoldNamesTheKeyAndTheStore() {
        Semigroup<String> failing = Semigroup.of("failing", Codecs.string(), (older, newer) -> {
            throw new ArithmeticException("too much");
        });
        CellCursor folded = FoldedCursor.byKey(
                Cell.cursor(Collections.nCopies(2, new Cell("6100", 0, ""))),
                StoreSchema.of("words", Codecs.string(), failing, Batcher.single()));

        assertThatThrownBy(folded::advance)
                .isInstanceOf(SumException.class)
                .hasMessageContainingAll("key a of store 'words'", "too much");
    }

    /** Keys cluster around the eight bytes that the merge compares first, and often tie. */
    private List<List<Cell>> runs(int count) {
        List<String> stems = List.of("", "00".repeat(7), "ff".repeat(7), "80".repeat(8));
        List<String> endings = List.of("", "00", "7f", "80", "0000", "00ff");
        Supplier<Cell> cell = () -> new Cell(
                stems.get(random.nextInt(4)) + endings.get(random.nextInt(6)),
                random.nextInt(-1, 2) * Long.MAX_VALUE,
                random.nextInt(1000) + ",");
        return Stream.generate(() -> Stream.generate(cell)
                        .limit(random.nextInt(8))
                        .sorted(Cell.ORDER)
                        .toList())
                .limit(count)
                .toList();
    }

    private static List<Cell> sorted(List<List<Cell>> runs) {
        return runs.stream().flatMap(List::stream).sorted(Cell.ORDER).toList();
    }

    private static List<Cell> grouped(List<Cell> cells, boolean keepTags) {
        var sums = new TreeMap<Cell, String>(Cell.ORDER);
        cells.forEach(
                cell -> sums.merge(new Cell(cell.key(), keepTags ? cell.tag() : 0, ""), cell.value(), String::concat));
        return sums.entrySet().stream()
                .map(sum -> new Cell(sum.getKey().key(), sum.getKey().tag(), sum.getValue()))
                .toList();
    }
}
