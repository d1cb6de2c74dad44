package dev.tallybird.storm;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tallybird.PlanException;
import dev.tallybird.files.TextFiles;
import dev.tallybird.job.UsageException;
import dev.tallybird.option.Options;
import dev.tallybird.option.SourceParallelism;
import dev.tallybird.producer.Producer;
import dev.tallybird.producer.Tail;
import dev.tallybird.rocksdb.RocksDbStore;
import dev.tallybird.store.Store;
import dev.tallybird.time.Batcher;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemotePlanTest {
    @Test
    void namesAllThatWorkersCannotShare(@TempDir Path directory) {
        Tail job = Producer.source(TextFiles.lines("input"))
                .write(TextFiles.sink(directory.resolve("copy"), Batcher.single(), line -> line))
                .sumByKey(
                        Store.online(ClusterFixture.COUNTS, RocksDbStore.at(directory.resolve("rocks"))),
                        (line, out) -> out.emit(line, 1L));

        assertThatThrownBy(() -> StormPlatform.remote(Map.of(), Options.defaults(new SourceParallelism(2)))
                        .plan(job))
                .isInstanceOf(PlanException.class)
                .hasMessageContainingAll("rocks is embedded", "copy", "SourceParallelism is 2");
    }

    @Test
    void namesASettingOfTheWrongType() {
        assertThatThrownBy(() -> StormPlatform.remote(Map.of("nimbus.seeds", "localhost"), Options.none()))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("nimbus.seeds", "'localhost'");
    }
}
