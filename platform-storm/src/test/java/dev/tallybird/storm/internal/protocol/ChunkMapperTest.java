package dev.tallybird.storm.internal.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.RecordException;
import dev.tallybird.cell.BlockCursor;
import dev.tallybird.codec.ByteReader;
import dev.tallybird.codec.Codecs;
import dev.tallybird.source.Chunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChunkMapperTest {
    private final MemoryLog log = new MemoryLog();
    private final List<Block> toStore = new ArrayList<>();

    @Test
    void everyShardGetsALastBlockEvenOfAnEmptyChunk() throws IOException {
        map(mapper(3, 100), 0, 5);
        assertThat(toStore).extracting(Block::shard).containsExactlyInAnyOrder(0, 1, 2);
        assertThat(toStore).allMatch(block -> block.last() && block.index() == 0 && block.cells().length == 0);
    }

    @Test
    void sumsWithinAChunkAndCarriesNothingToTheNext() throws IOException {
        append("a", "a", "a");
        ChunkMapper mapper = mapper(1, 100);
        assertThat(map(mapper, 0, 2)).containsExactly("p@0;p@1;");
        assertThat(map(mapper, 2, 3)).containsExactly("p@2;");
    }

    @Test
    void cacheSizeBoundsTheTable() throws IOException {
        append("a", "b", "a", "b");
        assertThat(map(mapper(1, 0), 0, 4)).containsExactly("p@0;", "p@1;", "p@2;", "p@3;");
    }

    @Test
    void largeOutputIsCutIntoNumberedBlocksOfOneExecution() throws IOException {
        IntStream.range(0, 5_000).forEach(i -> append("long key ".repeat(100) + i));
        assertThat(map(mapper(1, 100), 0, 5_000)).hasSize(5_000);
        assertThat(toStore).hasSizeGreaterThan(1).allMatch(block -> block.execution() == 42);
        for (int i = 0; i < toStore.size(); i++) {
            assertThat(toStore.get(i).index()).isEqualTo(i);
            assertThat(toStore.get(i).last()).isEqualTo(i == toStore.size() - 1);
        }
    }

    @Test
    void aBadRecordSendsNoLastBlockAndLeavesNothingBehind() throws IOException {
        append("a", "b", "c");
        log.poison = log.append("p", "d");
        append("e");
        ChunkMapper mapper = mapper(1, 2);
        assertThatThrownBy(() -> map(mapper, 0, 4))
                .isInstanceOf(RecordException.class)
                .hasMessageContaining("p@3");
        assertThat(toStore).noneMatch(Block::last);
        assertThat(map(mapper, 4, 5)).containsExactly("p@4;");
    }

    private void append(String... keys) {
        for (String key : keys) {
            log.append("p", key);
        }
    }

    private ChunkMapper mapper(int shards, int cacheSize) throws IOException {
        return NameJob.mapper(log, List.of(new MemoryTarget(shards), new MemoryTarget(1)), cacheSize);
    }

    /** The values of the cells that go to the store. */
    private List<String> map(ChunkMapper mapper, long from, long to) throws IOException {
        toStore.clear();
        var chunk = new Chunk("p", MemoryLog.at(from), MemoryLog.at(to), true, new byte[0]);
        mapper.map(chunk, 42, 0, List.of(), 0, (destination, block) -> {
            if (destination == NameJob.STORE) {
                toStore.add(block);
            }
        });
        var values = new ArrayList<String>();
        for (Block block : toStore) {
            for (var cells = new BlockCursor(block.cells()); cells.advance(); ) {
                values.add(Codecs.string().read(cells.value(new ByteReader())));
            }
        }
        return values;
    }
}
